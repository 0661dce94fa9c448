// The match sheet. A tap is kept on the phone until the server has it, so a lost signal loses nothing.
"use strict";

(() => {
  const { address, score } = document.getElementById("sheet").dataset;
  const part = (id) => document.getElementById(id);
  const pitch = part("pitch");
  const queue = () => memory.get(address) || [];
  let sending = false, lost = false;

  function show() {
    const waiting = queue();
    for (const one of all("em.unsent")) one.remove();
    for (const one of all("[data-side]")) one.textContent = one.dataset.sent ??= one.textContent;
    for (const { fields, words } of waiting.filter((tap) => tap.fields.who)) {
      const badge = Object.assign(document.createElement("em"), { className: "unsent", textContent: `+ ${words}` });
      all("[name=who]").find((one) => one.value === fields.who)?.parentElement.lastElementChild.append(badge);
      const side = all("[data-side]").find((one) => fields.who.startsWith(`${one.dataset.side}/`));
      if (side && fields.what === `${score}=1`) side.textContent = +side.textContent + 1;
    }
    const last = waiting.at(-1);
    if (last) {
      const status = Object.assign(document.createElement("b"), { textContent: last.words });
      status.append(Object.assign(document.createElement("small"), { textContent: lost ? "No signal: kept here" : "Sending…" }));
      const undo = Object.assign(document.createElement("button"), { name: "unsent", textContent: "Undo" });
      const line = document.createElement("p");
      line.append(status);
      all(".last")[0].replaceChildren(line, ...(lost && !last.fields.undo ? [undo] : []));
    }
  }

  function update(html) {
    const chosen = all("[name=who]:checked")[0]?.value;
    const focused = document.activeElement.name === "who" && document.activeElement.value;
    const opened = all("#asked details").map((one) => one.open);
    refresh(html, (one) => isTyping() && one.contains(document.activeElement));
    all("#asked details").forEach((one, place, each) => each.length === opened.length && (one.open = opened[place]));
    for (const one of all("[name=who]")) {
      one.checked = one.value === chosen;
      if (one.value === focused) one.focus({ preventScroll: true });
    }
    show();
  }

  async function send() {
    if (sending) return;
    sending = true;
    try {
      for (let tap; (tap = queue()[0]); ) {
        const body = new URLSearchParams({ ...tap.fields, csrf_token: pitch.csrf_token.value });
        const reply = await ask(address, body);
        if (!reply.ok && ![403, 404, 422].includes(reply.status)) throw new Error("try again");
        const html = await reply.text();
        memory.set(address, queue().filter((one) => one.fields._tap !== tap.fields._tap));
        lost = false;
        if (!reply.ok) Object.assign(part("signal"), { hidden: false, textContent: `“${tap.words}” was not put on the sheet: its report has been sent.` });
        update(html);
      }
    } catch {
      lost = true;
      show();
    } finally {
      sending = false;
    }
  }

  function enqueue(fields, words) {
    const _tap = crypto.getRandomValues(new Uint32Array(3)).join("-");
    memory.set(address, [...queue(), { fields: { ...fields, _tap }, words }]);
    show();
    send();
  }

  document.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.name === "what") {
      const player = all("[name=who]:checked")[0];
      if (player) enqueue({ who: player.value, what: button.value }, button.textContent);
      pitch.reset();
      player?.focus({ preventScroll: true });
    } else if (button?.name === "undo") {
      enqueue({ undo: button.value }, "Taking it back");
    } else if (button?.name === "unsent") {
      // It may have arrived, with only the reply lost. So the server is told to take it back.
      const { fields } = queue().at(-1);
      memory.set(address, queue().slice(0, -1));
      enqueue({ undo: fields._tap }, "Taking it back");
    } else {
      return;
    }
    event.preventDefault();
  });

  pitch.addEventListener("change", ({ target }) => {
    const team = Object.assign(document.createElement("small"), { textContent: target.dataset.team });
    part("chosen").replaceChildren(target.dataset.name, team);
    all(".deeds")[0].scrollTop = 0;
  });
  addEventListener("keydown", (event) => event.key === "Escape" && pitch.reset());
  // Enter on a player would press the first button, which is a score.
  pitch.addEventListener("keydown", (event) => event.key === "Enter" && event.target.name === "who" && event.preventDefault());

  // The report must not go without taps that are still on this phone.
  document.addEventListener("click", async (event) => {
    if (event.target.id !== "finish" || !queue().length) return;
    event.preventDefault();
    for (let tries = 0; queue().length && tries < 30; tries++) await Promise.all([send(), new Promise((done) => setTimeout(done, 100))]);
    if (!queue().length) location.assign(event.target.href);
  });

  every(2, async () => {
    if (queue().length) return send();
    const reply = await ask(`${address}/state`);
    if (reply.status === 422) return location.assign(address);
    if (!reply.ok || (await reply.text()) === part("asked").dataset.state) return;
    const html = await (await ask(address)).text();
    if (!sending && !queue().length) update(html);
  });
  show();
})();
