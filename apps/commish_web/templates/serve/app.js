// Every screen works without this. It only saves taps and page loads.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A browser may refuse storage, and then things are remembered only until the page is left.
const memory = {
  held: {},
  get(key) {
    try { return JSON.parse(localStorage.getItem(key)) ?? this.held[key]; } catch { return this.held[key]; }
  },
  set(key, value) {
    this.held[key] = value;
    try { value === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value)); } catch {}
  },
};

function ask(address, body) {
  return fetch(address, { method: body ? "POST" : "GET", body, signal: AbortSignal.timeout(10000) });
}

// Put in the parts of a fresh copy of this page that are marked as live.
function refresh(html, but = () => false) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of all("[data-live]")) {
    const newer = fresh.getElementById(part.id);
    if (newer && !but(part)) part.replaceWith(newer);
  }
  return fresh;
}

function every(seconds, work) {
  const run = () => document.hidden || work().catch(() => {});
  setInterval(run, seconds * 1000);
  for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, run);
}

const isTyping = () => document.activeElement.matches("textarea, select, input:not([type=radio])");

for (const part of all("[data-watch]")) {
  every(2, async () => {
    const reply = await ask(part.dataset.watch);
    if (reply.ok && (await reply.text()) !== part.dataset.state && !isTyping()) location.replace(location.pathname);
  });
}

for (const box of all(".step")) {
  const input = box.querySelector("input");
  for (const [sign, by] of [["−", -1], ["+", 1]]) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: sign, tabIndex: -1 });
    button.ariaHidden = true; // the arrow keys do the same
    button.onclick = () => {
      const wanted = (input.valueAsNumber || 0) + by;
      input.value = Math.min(Math.max(wanted, input.min || 0), input.max || wanted + 1);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    by < 0 ? box.prepend(button) : box.append(button);
  }
}

for (const input of all(".sift")) {
  input.hidden = false;
  input.onkeydown = (event) => event.key !== "Enter";
  input.oninput = () => {
    for (const one of all(".choices > *, .siftable > *", input.parentElement)) {
      one.hidden = !one.textContent.toLowerCase().includes(input.value.trim().toLowerCase());
    }
    for (const box of all("section:has(> .siftable)")) box.hidden = !box.querySelector(".siftable > :not([hidden])");
  };
}

for (const button of all("[data-copy]")) {
  const input = document.getElementById(button.dataset.copy);
  input.onfocus = () => input.select();
  button.hidden = !navigator.clipboard;
  button.onclick = () => navigator.clipboard.writeText(input.value).then(() => (button.textContent = "Copied"));
}

const typedInto = (form) => all("input:not([type=hidden]), select, textarea", form);

// What was typed outlives a reload. Returns what to fill in again, which may be for fields to come.
function keep(form, key, restoring) {
  const kept = (restoring && memory.get(key)) || [];
  form.addEventListener("input", () => {
    memory.set(key, typedInto(form).map((one) => [one.name, one.type === "checkbox" ? one.checked : one.value]));
  });
  form.addEventListener("submit", () => memory.set(key, undefined));
  return (within) => {
    const left = [...kept];
    for (const one of typedInto(within)) {
      const place = left.findIndex(([name]) => name === one.name);
      if (place >= 0) one[one.type === "checkbox" ? "checked" : "value"] = left.splice(place, 1)[0][1];
    }
    return kept.length;
  };
}

for (const form of all("[data-keep]")) keep(form, `${location.pathname} ${form.dataset.keep}`, true)(form);

for (const form of all("#draft")) {
  let timer, latest;
  const restore = keep(form, form.action, "blank" in form.dataset);
  const check = async () => {
    const mine = (latest = {});
    const html = await (await ask(form.action, new URLSearchParams(new FormData(form)))).text();
    if (mine === latest) refresh(html, (part) => part.contains(document.activeElement));
  };
  const count = () => {
    const left = all("[data-price]", form).reduce((sum, one) => sum - one.dataset.price * one.value, +form.dataset.cash);
    const shown = document.getElementById("left");
    shown.textContent = (left < 0 ? "-" : "") + form.dataset.pattern.replace("#", Math.abs(left).toLocaleString("en"));
    shown.className = left < 0 ? "wrong" : "";
  };
  form.addEventListener("input", () => {
    count();
    clearTimeout(timer);
    latest = null;
    timer = setTimeout(() => check().catch(() => {}), 350);
  });
  all(".unscripted", form).forEach((one) => (one.hidden = true));
  if (restore(form)) {
    count();
    check().then(() => restore(document.getElementById("squad")));
  }
}
