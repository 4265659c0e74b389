// Keeps the framed mail in step with the form, and the frame as tall as the mail.
const frame = document.getElementById("letter-frame");
const envelope = document.getElementById("letter-envelope");

function fitFrame() {
  const body = frame.contentDocument?.body;
  if (body?.offsetHeight) frame.style.height = `${body.offsetHeight + 1}px`;
}

function showLatest() {
  const json = document.getElementById("letter-html")?.textContent;
  const page = frame.contentDocument;
  // Until the frame has loaded, it holds a blank page that has this page's policy.
  if (!page?.body || page.URL === "about:blank") return;
  if (json) page.documentElement.innerHTML = JSON.parse(json);
  for (const picture of page.images) picture.decode().then(fitFrame, fitFrame);
  fitFrame();
}

frame.addEventListener("load", showLatest);
envelope.addEventListener("htmx:afterSwap", showLatest);
addEventListener("resize", fitFrame);
showLatest();
