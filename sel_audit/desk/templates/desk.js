// Posts forms without leaving them, so that an error loses nothing; and gives the desk its keys.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const dialog = document.querySelector("dialog");
const upload = document.getElementById("upload");
let busy = false;
let unsaved = false;

function complain(form, text) {
  for (const old of all(".error")) old.remove();
  const message = Object.assign(document.createElement("p"), { className: "error", textContent: text });
  message.role = "alert";
  (form.querySelector(".saving") ?? form).append(message);
  message.scrollIntoView({ block: "nearest" });
}

function go(address) {
  const url = new URL(address || location.href, location.href);
  unsaved = false;
  if (url.pathname + url.search !== location.pathname + location.search) return location.assign(url);
  history.replaceState(history.state, "", url);
  location.reload();
}

async function send(form, submitter) {
  if (busy) return;
  const body = new FormData(form, submitter);
  if (form.dataset.with) body.set("rules", upload.elements.rules.value);
  const files = body.getAll("files").filter((file) => file.name);
  for (const file of files) body.append("modified", file.lastModified);
  busy = form.ariaBusy = true;
  let error = document.querySelector("main").dataset.closed;
  if (files.reduce((size, file) => size + file.size, 0) > form.dataset.limit) {
    error = form.dataset.tooLarge;
  } else {
    try {
      const headers = { Accept: "application/json" };
      const reply = await (await fetch(form.action, { method: "POST", body, headers })).json();
      if (!reply.error) return go(reply.address);
      error = reply.error;
    } catch {
      // The desk was closed, or started again with another key.
    }
  }
  busy = form.ariaBusy = false;
  if (files.length) form.elements.files.value = "";
  complain(form, error);
}

// A kind of act takes only its own figures.
function fitFigures(menu) {
  const roles = menu.selectedOptions[0].dataset.roles?.split(" ") ?? [];
  for (const label of all("[data-role]", menu.closest("fieldset"))) {
    label.hidden = !roles.includes(label.dataset.role);
    for (const field of all("input, select", label)) field.disabled = label.hidden;
  }
}

async function openEditor(link) {
  const html = await fetch(link.href).then((reply) => reply.text(), () => "");
  const editor = new DOMParser().parseFromString(html, "text/html").getElementById("editor");
  if (!editor) return location.assign(link.href);
  dialog.replaceChildren(editor);
  all("[data-kinds]").forEach(fitFigures);
  dialog.showModal();
  editor.querySelector(".wide select").focus();
}

function goAmong(selector, by) {
  const here = document.activeElement.closest(".finding, .row");
  const side = by > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const items = by > 0 ? all(selector) : all(selector).reverse();
  const isBeyond = (item) => here.compareDocumentPosition(item) & side && !item.contains(here);
  const next = (here && items.find(isBeyond)) ?? items[0];
  if (next) land(next);
}

function land(element) {
  if (element.closest(".away")) location.replace(`#${element.id}`); // which shows its round
  else history.replaceState(history.state, "", `#${element.id}`);
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: element.matches(".finding") ? "center" : "nearest" });
}

addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
});

addEventListener("change", ({ target }) => {
  if (target.matches("[data-kinds]")) fitFigures(target);
  if (target.type === "file" && target.files.length) send(target.form);
  if (target.closest("[data-guarded]")) unsaved = true;
});

addEventListener("click", async (event) => {
  const target = event.target.closest("a, button");
  if (!target) return;
  if (target.dataset.goes) goAmong(target.dataset.among, Number(target.dataset.goes));
  if ("dialog" in target.dataset) {
    event.preventDefault();
    openEditor(target);
  }
  if ("closes" in target.dataset && dialog?.open) {
    event.preventDefault();
    dialog.close();
  }
  if ("closes" in target.dataset) target.closest(".notices")?.remove();
  if ("copies" in target.dataset) {
    const box = target.closest(".copy");
    box.querySelector("textarea").select();
    await navigator.clipboard.writeText(box.querySelector("textarea").value);
    box.querySelector("[role=status]").hidden = false;
  }
});

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || dialog?.open) return;
  if (event.target.closest("input, select, textarea")) {
    if (event.key === "Escape") event.target.closest(".finding")?.focus();
    return;
  }
  // By its place for a digit, which a French keyboard types only with Shift.
  const key = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const near = [".finding", ".row"].map((kind) => event.target.closest(kind)?.querySelector(selector));
  const control = near.find(Boolean) ?? all(selector).findLast((each) => !each.closest(".row"));
  if (!control || (event.repeat && !control.dataset.goes)) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (upload) {
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    upload.elements.files.files = event.dataTransfer.files;
    send(upload);
  });
}
all("[data-kinds]").forEach(fitFigures);
const pointed = document.getElementById(location.hash.slice(1));
if (pointed?.matches(".finding, .row")) addEventListener("load", () => land(pointed));
