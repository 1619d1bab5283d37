// Shows the virtual board's screen, and passes presses on to it.

const REFRESH_MS = 40;
const RETRY_MS = 1000;
const LARGEST_ZOOM = 5;
const KEY_LABELS = { backspace: "del" };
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
  sending = sending.then(() => fetch("input", request)).catch(() => showPower(false));
}

function showPower(isOn) {
  document.body.classList.toggle("off", !isOn);
  const status = isOn ? "Running" : "Switched off";
  if (element("status").textContent !== status) element("status").textContent = status;
}

// Adds a button to the page, and returns the function that presses and releases it.
function addControl(parent, label, id, [press, release]) {
  const button = parent.appendChild(document.createElement("button"));
  button.textContent = label;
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
  const spareHeight = innerHeight - (board.keys.length ? 460 : 300);
  const fit = Math.min((innerWidth - 110) / width, spareHeight / height, LARGEST_ZOOM);
  // Whole multiples keep pixels sharp; a small window is better filled, and smoothed.
  const zoom = Math.max(1, fit < 2 ? fit : Math.floor(fit));
  screen.style.width = `${Math.round(width * zoom)}px`;
  screen.style.imageRendering = Number.isInteger(zoom) ? "pixelated" : "auto";
}

async function refresh(tag) {
  try {
    const response = await fetch("screen.png", { headers: { "If-None-Match": tag } });
    if (response.ok) {
      screen.getContext("2d").drawImage(await createImageBitmap(await response.blob()), 0, 0);
    }
    showPower(true);
    setTimeout(refresh, REFRESH_MS, response.headers.get("ETag") ?? tag);
  } catch {
    showPower(false);
    setTimeout(refresh, RETRY_MS, "");
  }
}

function help() {
  const lines = [];
  if (board.touch) lines.push("Click the screen to touch it.");
  if (board.keys.length) lines.push("Click the keys, or type.");
  if (board.buttons.length) lines.push("Click a button, or hold it for a long press.");
  if (board.buttons.length && !board.keys.length) {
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

board.buttons.forEach((gpio, index) => {
  const setDown = addControl(element("buttons"), `GPIO ${gpio}`, gpio, ["hold", "release"]);
  controlsByKey.set(`${index + 1}`, setDown);
});
for (const key of board.keys.flat()) {
  const label = KEY_LABELS[key] ?? key;
  controlsByKey.set(key, addControl(element("keys"), label, key, ["key_down", "key_up"]));
}
if (board.touch) followPointer(screen, touch, () => send("touch_up"));

addEventListener("keydown", keyDown);
addEventListener("keyup", (event) => heldByPlace.get(event.code)?.(false));
addEventListener("blur", () => controlsByKey.forEach((setDown) => setDown(false)));
addEventListener("resize", fitScreen);
fitScreen();
refresh("");
