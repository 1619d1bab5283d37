// Runs in the page, and reports all that the bot needs to know of it at one instant.
const [site, forgetRefusal] = arguments;
const showsRefusal = () => document.querySelector(site.refused) !== null;

// A refusal may come and go between two looks, so the page itself keeps watch.
if (!window.wordle32) {
  window.wordle32 = { sawRefusal: false };
  new MutationObserver(() => (window.wordle32.sawRefusal ||= showsRefusal()))
    .observe(document, { subtree: true, childList: true, attributes: true });
}
if (forgetRefusal) window.wordle32.sawRefusal = false;

function isUppermost(element) {
  const box = element.getBoundingClientRect();
  const x = box.left + box.width / 2;
  return box.width > 0 && element.contains(document.elementFromPoint(x, box.top + box.height / 2));
}

const all = (selector) => [...document.querySelectorAll(selector)];
const tiles = all(site.tiles);
return {
  letters: tiles.map((tile) => tile.textContent.trim().toLowerCase()),
  marks: tiles.map((tile) => [site.grey, site.yellow, site.green].findIndex((c) => tile.matches(c))),
  revealing: tiles.some((tile) => tile.matches(site.revealing)),
  shows_refusal: showsRefusal(),
  saw_refusal: window.wordle32.sawRefusal,
  dialog_button: site.dialogs.flatMap(all).find(isUppermost) ?? null,
};
