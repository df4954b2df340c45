// Steps through each log by round. Without it, the page shows every round.
const logs = [...document.querySelectorAll(".log")];
const pickerOf = (log) => log.querySelector(".stepper select");

function show(log, id) {
  const picker = pickerOf(log);
  picker.value = id;
  if (picker.selectedIndex < 0) picker.selectedIndex = 0;
  for (const round of log.querySelectorAll(".round")) {
    const current = round.id === picker.value;
    round.classList.toggle("away", picker.value !== "" && !current);
    for (const band of document.querySelectorAll(`.band[data-round="${round.id}"]`)) {
      band.classList.toggle("current", current);
    }
  }
  // Not `disabled`, which would take the keyboard's focus away.
  log.querySelector(".previous").ariaDisabled = picker.selectedIndex === 0;
  log.querySelector(".next").ariaDisabled = picker.selectedIndex === picker.length - 1;
  history.replaceState(logs.map((each) => pickerOf(each).value), "");
}

function step(log, by) {
  const picker = pickerOf(log);
  const option = picker.options[picker.selectedIndex + by];
  if (!option) return;
  const focused = document.activeElement.closest(".round");
  show(log, option.value);
  if (focused?.classList.contains("away")) log.querySelector(".round:not(.away)").focus();
  log.scrollIntoView();
}

// Back and reload bring their own rounds; a link to a hidden line brings that line's.
function restore() {
  const kept = history.state;
  logs.forEach((log, rank) => show(log, kept?.[rank] ?? pickerOf(log).value));
  if (!kept) reveal();
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  const round = target?.closest(".round.away");
  if (round) {
    show(round.closest(".log"), round.id);
    target.scrollIntoView();
    target.focus();
  }
}

for (const log of logs) {
  log.querySelector(".previous").addEventListener("click", () => step(log, -1));
  log.querySelector(".next").addEventListener("click", () => step(log, 1));
  pickerOf(log).addEventListener("change", () => step(log, 0));
  log.querySelector(".stepper").hidden = pickerOf(log).length < 3;
}
addEventListener("popstate", restore);
addEventListener("click", (event) => {
  if (location.hash && event.target.closest("a")?.getAttribute("href") === location.hash) reveal();
});
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!by || modified || event.target.closest("input, select, textarea, dialog")) return;
  const log = logs.find((each) => each.getBoundingClientRect().bottom > 100) ?? logs.at(-1);
  if (log) step(log, by);
});
restore();
