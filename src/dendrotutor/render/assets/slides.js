const keys = {
  " ": "next", Enter: "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "back",
  PageUp: "back", Backspace: "back", Home: "home", End: "end", ArrowUp: "up", ArrowDown: "down",
};
const parts = document.querySelectorAll("[data-part]");
const words = document.querySelector("section");
let at = 0, helping = false;

function draw() {
  const slide = helping ? talk.help : talk.screens[at][0];
  slide.forEach((pieces, n) => { parts[n].innerHTML = pieces.map(p => talk.pieces[p]).join(""); });
  // The type shrinks until all of it shows.
  for (let size = 100; size > 20; size -= 4) {
    words.style.fontSize = size + "%";
    if (words.scrollHeight <= words.clientHeight && words.scrollWidth <= words.clientWidth) break;
  }
}

function press(key) {
  if (helping || key === "?") helping = !helping;
  else at = talk.screens[at][1][key] ?? at;
  draw();
}

addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || /^(Shift|Tab|F\d+)$/.test(event.key)) return;
  event.preventDefault();
  press(keys[event.key] ?? event.key.toLowerCase());
});
addEventListener("click", event => press(event.clientX < innerWidth / 3 ? "back" : "next"));
addEventListener("resize", draw);
draw();
