"use strict";
const form = document.querySelector("form");
const { text, question, token, reference } = form.elements;
const result = document.querySelector("#result");
const problem = document.querySelector("#problem");
let latest = 0;

const now = new Date();
reference.value = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 16);

async function ask() {
  const body = JSON.stringify({ text: text.value, question: question.value, reference: reference.value || null });
  const headers = { "Content-Type": "application/json" };
  if (token.value) headers.Authorization = `Bearer ${token.value.replace(/[^!-~]/g, "")}`;
  try {
    const reply = await fetch("./", { method: "POST", headers, body });
    if (reply.ok) return { html: await reply.text() };
    if (reply.status === 401) return { message: "The token is missing or wrong. Enter it above." };
    return { message: (await reply.json()).detail };
  } catch {
    return { message: "The service did not answer. Check that it is running, and try again." };
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const mine = ++latest;
  result.ariaBusy = "true";
  const { html = "", message = "" } = text.value.trim() ? await ask() : { message: "Paste a text, or try an example." };
  if (mine !== latest) return; // a later text has been sent
  result.innerHTML = html; // the service has escaped the user's text
  problem.textContent = message;
  result.ariaBusy = "false";
});

for (const button of form.querySelectorAll("[data-text]")) {
  button.addEventListener("click", () => {
    text.value = button.dataset.text;
    form.requestSubmit();
  });
}

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
