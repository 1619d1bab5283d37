// The rules behind both test pages. The server supplies `settings` and judges each word.
const settings = JSON.parse(new URLSearchParams(location.search).get("settings") ?? "{}");
const STATES = { "+": "correct", "=": "present", "-": "absent" };
const STEP_MS = settings.stepMs ?? 20;

// Gives the five states of a word, or null if it is refused.
function judge(word) {
  const request = new XMLHttpRequest();
  request.open("GET", `judge?${word}`, false); // The real pages answer at once too.
  request.send();
  return request.responseText ? [...request.responseText].map((mark) => STATES[mark]) : null;
}

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function add(parent, html) {
  parent.insertAdjacentHTML("beforeend", html);
  return parent.lastElementChild;
}
