// The slider shows the chapters' own maps, so the page holds each once, and is whole without this.
const atlas = document.getElementById("atlas");
if (atlas) {
  const maps = [...document.querySelectorAll(".chapter .map img")];
  const [picture, link, button, slider] = ["img", "a", "button", "[type=range]"].map((it) => atlas.querySelector(it));
  let timer = null;

  const show = (index) => {
    const map = maps[index];
    const chapter = map.closest(".chapter");
    const [when, title] = [".eyebrow", "h2"].map((it) => chapter.querySelector(it).firstChild.textContent.trim());
    slider.value = index;
    slider.setAttribute("aria-valuetext", when);
    Object.assign(picture, { src: map.src, alt: map.alt });
    Object.assign(link, { href: `#${chapter.id}`, textContent: `${when}: ${title}` });
  };
  const stop = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  };
  const play = () => {
    if (slider.value === slider.max) show(0);
    button.textContent = "Pause";
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.value === slider.max) stop();
    }, 900);
  };

  // Under fog the known world grows, and the frame must not move under the reader's thumb.
  const size = (map, side) => Number(map.getAttribute(side));
  const tallest = Math.min(...maps.map((map) => size(map, "width") / size(map, "height")));
  picture.style.aspectRatio = tallest;
  slider.max = maps.length - 1;
  slider.addEventListener("input", () => {
    stop();
    show(slider.valueAsNumber);
  });
  button.addEventListener("click", () => (timer ? stop() : play()));
  show(maps.length - 1);
  atlas.hidden = false;
}
