// Steps through the log by round. Without it, the page shows every round.
const picker = document.getElementById("round");
const previous = document.getElementById("previous");
const next = document.getElementById("next");
const rounds = document.querySelectorAll(".round");

function show(number) {
  picker.value = number;
  for (const round of rounds) {
    round.classList.toggle("away", number !== "" && round.dataset.round !== number);
  }
  for (const band of document.querySelectorAll(".band")) {
    band.classList.toggle("current", band.dataset.round === number);
  }
  // Not `disabled`, which would take the keyboard's focus away.
  previous.setAttribute("aria-disabled", picker.selectedIndex === 0);
  next.setAttribute("aria-disabled", picker.selectedIndex === rounds.length);
}

function step(by) {
  const option = picker.options[picker.selectedIndex + by];
  if (option) {
    show(option.value);
    document.getElementById("log").scrollIntoView();
  }
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const round = target?.closest(".round");
  if (round?.classList.contains("away")) {
    show(round.dataset.round);
    target.scrollIntoView();
  }
}

previous.addEventListener("click", () => step(-1));
next.addEventListener("click", () => step(1));
picker.addEventListener("change", () => step(0));
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.getAttribute("href");
  if (hash) reveal(hash);
});
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (by && !modified && event.target !== picker) step(by);
});

document.getElementById("stepper").hidden = rounds.length < 2;
show("");
