// Dresses a phone or the audience's screen in a round's design, which games/views/looks.py describes.
// The content security policy allows no styles in the page itself, so they are set from here.

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
let wornLook;
let wantedBackdrop;

function backdropOf({ artwork, ornament }) {
  if (!ornament) return artwork;
  const { width, height } = document.querySelector(".backdrop").getBoundingClientRect();
  const shape = Math.round(Math.log(height / width) / Math.log(ornament.step));
  return ornament.url.replace("SHAPE", Math.max(ornament.least, Math.min(shape, ornament.most)));
}

// The picture is shown once it has come, so a lost network leaves the last one or plain paper.
function showBackdrop() {
  const address = backdropOf(JSON.parse(wornLook));
  if (!address || address === wantedBackdrop) return;
  wantedBackdrop = address;
  const picture = Object.assign(new Image(), { src: address });
  picture.onload = () => address === wantedBackdrop && document.documentElement.style.setProperty("--backdrop", `url("${address}")`);
  picture.onerror = () => {
    if (address === wantedBackdrop) wantedBackdrop = undefined;
  };
}

const backdropWatcher = new ResizeObserver(showBackdrop);

function wearLook() {
  const root = document.documentElement;
  const described = document.querySelector("[data-look]").dataset.look;
  const look = JSON.parse(described);
  if (described !== wornLook) {
    root.style.cssText = "";
    wantedBackdrop = undefined;
    addFonts(look.fonts);
  }
  wornLook = described;
  const properties = { ...look.properties, ...(darkScheme.matches ? look.dark : look.light) };
  for (const [name, value] of Object.entries(properties)) root.style.setProperty(`--${name}`, value);
  root.dataset.letters = look.letters;
  root.dataset.backdrop = look.artwork ? "artwork" : look.ornament ? "ornament" : "none";
  backdropWatcher.disconnect();
  backdropWatcher.observe(document.querySelector(".backdrop"));
  // A picture that is only for show leaves no gap when it is lost.
  for (const picture of document.querySelectorAll("img[data-optional]")) {
    picture.hidden = picture.complete && !picture.naturalWidth;
    for (const type of ["load", "error"]) picture.addEventListener(type, () => picture.toggleAttribute("hidden", type === "error"));
  }
}

// The title keeps to one line while it can be read there.
// biome-ignore lint/correctness/noUnusedVariables: The screens' own scripts call it.
function fitTitle() {
  const title = document.querySelector(".title");
  if (!title) return;
  title.classList.remove("long");
  for (let share = 1; share > 0.45; share -= 0.05) {
    title.style.setProperty("--fit", share);
    if (title.scrollWidth <= title.clientWidth) return;
  }
  title.classList.add("long");
}

darkScheme.addEventListener("change", wearLook);
addEventListener("online", showBackdrop);
