// Shows the virtual board's screen, and passes presses on to it.

const REFRESH_MS = 40;
const RETRY_MS = 1000;
const STATUS_MS = 500;
const LARGEST_ZOOM = 5;
const PRESSES = ["Tap", "Hold", "Hold longer"];
const SWITCHED_OFF = { state: "Switched off", why: "To start it again, run wordle32 board." };
const KEY_LABELS = { backspace: "del" };
const SHORT_USES = { previous: "prev" };
// The computer's keys that stand for a Cardputer key of another name.
const KEY_ALIASES = {
  " ": "space", escape: "`",
  arrowup: ";", arrowdown: ".", arrowleft: ",", arrowright: "/",
};

const element = (id) => document.getElementById(id);
const screen = element("screen");
const board = await (await fetch("board.json")).json();
const [width, height] = board.size;
const controlsByKey = new Map();

// One request at a time, so that a release never overtakes its press.
let sending = Promise.resolve();
function send(...input) {
  const request = { method: "POST", body: JSON.stringify(input) };
  sending = sending.then(() => fetch("input", request)).catch(() => showStatus(SWITCHED_OFF));
}

function showStatus({ state, why, command = "" }) {
  document.body.classList.toggle("off", state === SWITCHED_OFF.state);
  document.body.classList.toggle("running", state === "Running");
  document.body.classList.toggle("explained", why !== "");
  // Text that is written again would be read out again, and lose its selection.
  for (const [id, text] of Object.entries({ status: state, why, command })) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }
}

async function followStatus() {
  showStatus(await fetch("status.json").then((reply) => reply.json()).catch(() => SWITCHED_OFF));
  setTimeout(followStatus, STATUS_MS);
}

// Adds a button to the page, and returns the function that presses and releases it.
function addControl(parent, label, caption, id, [press, release]) {
  const button = parent.appendChild(document.createElement("button"));
  button.textContent = label;
  button.appendChild(document.createElement("small")).textContent = caption;
  button.dataset.id = id;
  button.classList.toggle("wide-name", label.length > 1);
  const setDown = (isDown) => {
    if (button.classList.contains("down") === isDown) return;
    button.classList.toggle("down", isDown);
    send(isDown ? press : release, id);
  };
  followPointer(button, () => setDown(true), () => setDown(false));
  button.addEventListener("click", (event) => {
    if (event.detail === 0) [true, false].forEach(setDown); // by keyboard or screen reader
  });
  return setDown;
}

function followPointer(target, onDown, onUp) {
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    onDown(event);
  });
  target.addEventListener("pointerup", onUp);
  target.addEventListener("pointercancel", onUp);
}

function touch(event) {
  const box = screen.getBoundingClientRect();
  const pixel = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
  const x = pixel((event.clientX - box.left) / box.width, width);
  send("touch_down", x, pixel((event.clientY - box.top) / box.height, height));
}

// A key is remembered by its place, since Shift may change its name before it comes up.
const heldByPlace = new Map();
function keyDown(event) {
  const name = event.key.toLowerCase();
  const setDown = controlsByKey.get(KEY_ALIASES[name] ?? name);
  if (!setDown || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  heldByPlace.set(event.code, setDown);
  setDown(true);
}

function fitScreen() {
  const spareHeight = innerHeight - (board.keys.length ? 500 : 340);
  const padding = (box) => 2 * parseFloat(getComputedStyle(box).paddingLeft);
  const frame = padding(document.body) + padding(element("board")) + padding(screen.parentNode);
  const widest = (document.documentElement.clientWidth - frame) / width;
  const fit = Math.min(widest, spareHeight / height, LARGEST_ZOOM);
  // Whole multiples keep pixels sharp; a small window is better filled, and smoothed.
  const zoom = Math.min(widest, Math.max(1, fit < 2 ? fit : Math.floor(fit)));
  screen.style.width = `${Math.floor(width * zoom)}px`;
  screen.style.imageRendering = Number.isInteger(zoom) ? "pixelated" : "auto";
}

async function refresh(tag) {
  try {
    const response = await fetch("screen.png", { headers: { "If-None-Match": tag } });
    if (response.ok) {
      screen.getContext("2d").drawImage(await createImageBitmap(await response.blob()), 0, 0);
    }
    setTimeout(refresh, REFRESH_MS, response.headers.get("ETag") ?? tag);
  } catch {
    setTimeout(refresh, RETRY_MS, "");
  }
}

function help() {
  const lines = [];
  if (board.touch) lines.push("Click the screen to touch it.");
  if (board.keys.length) lines.push("Click the keys, or type.");
  const hasButtons = board.buttons.some(({ uses }) => uses.length);
  if (hasButtons) lines.push("Click a button, or hold it down.");
  if (hasButtons && !board.keys.length) {
    const keys = board.buttons.map((_, index) => index + 1);
    lines.push(keys.length > 1 ? `Keys ${keys.join(", ")} do the same.` : "Key 1 does the same.");
  }
  return lines.join(" ");
}

document.title = `${board.name} · wordle32`;
element("name").textContent = board.name;
element("panel").textContent = `${board.controller}, ${width}×${height}`;
element("help").textContent = help();
element("board").classList.toggle("has-touch", board.touch);
element("board").classList.toggle("has-keys", board.keys.length > 0);
Object.assign(screen, { width, height });

board.buttons.forEach(({ gpio, uses }, index) => {
  const label = uses.map((use, at) => `${PRESSES[at]}: ${use}`).join("\n") || "Not used by the game";
  const setDown = addControl(element("buttons"), label, `GPIO ${gpio}`, gpio, ["hold", "release"]);
  controlsByKey.set(`${index + 1}`, setDown);
});
for (const key of board.keys.flat()) {
  const label = KEY_LABELS[key] ?? key;
  const use = SHORT_USES[board.key_uses[key]] ?? board.key_uses[key] ?? "";
  controlsByKey.set(key, addControl(element("keys"), label, use, key, ["key_down", "key_up"]));
}
if (board.touch) followPointer(screen, touch, () => send("touch_up"));

addEventListener("keydown", keyDown);
addEventListener("keyup", (event) => heldByPlace.get(event.code)?.(false));
addEventListener("blur", () => controlsByKey.forEach((setDown) => setDown(false)));
addEventListener("resize", fitScreen);
fitScreen();
refresh("");
followStatus();
