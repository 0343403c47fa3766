// Shows one slide of each player at a time. A slide that asks a question has the right answer in `data-fate`.
"use strict";

/** @param {HTMLElement} player */
function makePlayer(player) {
  const slides = [...player.querySelectorAll("section")];
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (player.querySelector(selector));
  const lessons = /** @type {HTMLSelectElement} */ (part("select"));
  /** @type {Map<number, boolean>} */
  const answers = new Map();
  let shown = 0;

  /** @param {number} wanted */
  function show(wanted) {
    shown = Math.max(0, Math.min(slides.length - 1, wanted));
    slides.forEach((slide, position) => (slide.hidden = position !== shown));
    lessons.value = slides[shown].dataset.first ?? "0";
    part(".place").textContent = `${shown + 1} / ${slides.length}`;
    part(".verdict").hidden = true;
  }

  /** @param {string} guess */
  function answer(guess) {
    const fate = slides[shown].dataset.fate;
    if (!fate) return;
    // Only the first guess counts, since the next slide gives the answer away.
    if (!answers.has(shown)) answers.set(shown, guess === fate);
    show(shown + 1);
    const verdict = part(".verdict");
    const right = [...answers.values()].filter(Boolean).length;
    verdict.textContent = `${guess === fate ? verdict.dataset.right : verdict.dataset.wrong} ${right} / ${answers.size}`;
    verdict.classList.toggle("wrong", guess !== fate);
    verdict.hidden = false;
  }

  player.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    if (!button) return;
    if (button.dataset.move) show(shown + Number(button.dataset.move));
    else answer(button.value);
    player.focus({ preventScroll: true });
  });
  player.addEventListener("keydown", (event) => {
    const move = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity }[event.key];
    const guess = { 1: "runs", 2: "waits", 3: "deadlocks" }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (!move && !guess)) return;
    event.preventDefault();
    if (move) show(shown + move);
    else if (guess) answer(guess);
  });
  lessons.addEventListener("change", () => show(Number(lessons.value)));
  show(0);
}

const players = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".player"));
players.forEach(makePlayer);
// In a ticket the keys go on scrolling the page until the reader clicks into a player.
if (document.body.classList.contains("handout")) players[0].focus();
