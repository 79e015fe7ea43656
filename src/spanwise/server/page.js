"use strict";
const form = document.querySelector("form");
const { text, question, token, lang, threshold, reference, undo, clear } = form.elements;
const [result, problem, progress, options, hint] = ["result", "problem", "status", "options", "now"].map((id) =>
  document.getElementById(id),
);
const examples = [...form.querySelectorAll("[data-text]")];
const replaced = []; // the user's own texts that have given way to another, the latest last
const SETTLE_MS = 250; // a date or a number is typed a digit at a time
let running, timer;

/** The browser's clock, as the field for "Written at" would hold it. */
function now() {
  const moment = new Date();
  return new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

/** Say what keeps the form from being sent, if anything does. */
function fault() {
  if (!text.value.trim()) return "Paste a text, or try an example.";
  const { badInput, rangeUnderflow, rangeOverflow } = threshold.validity;
  if (badInput || rangeUnderflow || rangeOverflow) return "The threshold is a number from 0 to 1. Correct it, or leave it empty.";
  if (!reference.validity.valid) return "“Written at” needs a whole date and time. Finish it, or press “Use now”.";
}

async function ask(signal) {
  const body = JSON.stringify({
    text: text.value,
    question: question.value,
    show: new FormData(form).getAll("show"),
    lang: lang.value || null,
    threshold: threshold.value ? threshold.valueAsNumber : null,
    reference: reference.value || now(),
  });
  const headers = { "Content-Type": "application/json" };
  if (token.value) headers.Authorization = `Bearer ${token.value.replace(/[^!-~]/g, "")}`;
  try {
    const reply = await fetch("./", { method: "POST", headers, body, signal });
    if (reply.ok) return { html: await reply.text() };
    if (reply.status === 401) return { message: "The token is missing or wrong. Enter it above.", locked: true };
    return { message: (await reply.json()).detail };
  } catch {
    return { message: "The service did not answer. Check that it is running, and try again." };
  }
}

/** Give up the request that is under way, so that the service drops its work, and say what happens now. */
function begin(news, busy = false) {
  clearTimeout(timer);
  running?.abort();
  progress.textContent = news;
  progress.classList.toggle("busy", busy);
  result.ariaBusy = String(busy);
}

/** Send the form and show the reply. With `reveal`, scroll to it: not while the user is changing options. */
async function analyze({ reveal }) {
  begin("Analyzing…", true);
  const { signal } = (running = new AbortController());
  const refusal = fault();
  const { html = "", message = "", locked } = refusal ? { message: refusal } : await ask(signal);
  if (signal.aborted) return;
  begin(message ? "" : "Done.");
  result.innerHTML = html; // the service has escaped the user's text
  problem.textContent = message;
  if (locked) {
    token.parentElement.hidden = false; // the service may have restarted with a token
    token.focus();
  }
  if (message || reveal) (message ? problem : result).scrollIntoView({ block: "nearest" });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyze({ reveal: true });
});

function showClearButton() {
  hint.hidden = Boolean(reference.value) || reference.validity.badInput;
  clear.hidden = !hint.hidden;
}

function optionChanged() {
  showClearButton();
  if (!text.value.trim()) return;
  begin("Analyzing…", true);
  timer = setTimeout(analyze, SETTLE_MS, { reveal: false });
}

options.addEventListener("input", optionChanged);
reference.addEventListener("keyup", showClearButton); // half a date fires no input event
clear.addEventListener("click", () => {
  reference.value = "";
  optionChanged();
  reference.focus();
});

for (const field of [text, question]) {
  field.addEventListener("input", () => {
    if (result.firstChild || result.ariaBusy === "true") begin("Changed. Analyze again.");
  });
}

const isExample = () => examples.some((button) => button.dataset.text === text.value);
const ownText = () => (text.value.trim() && !isExample() ? [text.value] : []);

function put(value) {
  text.value = value;
  undo.hidden = !replaced.length;
}

function restore() {
  replaced.unshift(...ownText()); // what was typed since then is not lost either
  put(replaced.pop());
  text.focus();
  analyze({ reveal: false });
}

for (const button of examples) {
  button.addEventListener("click", () => {
    replaced.push(...ownText());
    put(button.dataset.text);
    analyze({ reveal: true });
  });
}
undo.addEventListener("click", restore);

text.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey)) return;
  if (event.key === "Enter") form.requestSubmit();
  if (event.key === "z" && replaced.length && isExample()) {
    event.preventDefault();
    restore();
  }
});

result.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copy) return;
  const note = target.nextElementSibling;
  try {
    await navigator.clipboard.writeText(JSON.parse(target.dataset.copy));
    note.textContent = "Copied.";
  } catch {
    // Browsers keep the clipboard from a page on plain HTTP, unless it is on this machine.
    getSelection().selectAllChildren(result.querySelector(".redacted"));
    note.textContent = "The text is selected. Copy it with your browser.";
  }
});
