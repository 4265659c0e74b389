// On a slow line a page can be used before its deferred scripts have run.
// This script is not deferred. It keeps what is done meanwhile, and repeats it once they listen.
{
  const kept = [];
  const loading = new AbortController();

  // Following a link stops the loading, and a link to a file then leaves the page without its scripts.
  const pressed = ({ target }) => {
    const link = target.closest("a[href]");
    return /\.\w+$/.test(link?.pathname ?? "") ? link : target.closest("button");
  };

  const keep = (event) => {
    const { type, bubbles } = event;
    const target = type === "click" ? pressed(event) : event.target;
    if (!target) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // Someone who presses again because nothing happened means one press.
    if (!kept.some((each) => each.type === type && each.target === target)) kept.push({ type, bubbles, target });
  };

  const repeat = () => {
    loading.abort();
    for (const { type, bubbles, target } of kept) {
      if (type === "click") target.click();
      else target.dispatchEvent(new Event(type, { bubbles }));
    }
  };

  const { signal } = loading;
  for (const type of ["input", "change", "toggle", "click"]) addEventListener(type, keep, { capture: true, signal });
  // The window hears this after the document, where htmx starts.
  addEventListener("DOMContentLoaded", repeat, { signal });
  // A page whose loading was stopped completes without that event.
  document.addEventListener("readystatechange", () => document.readyState === "complete" && repeat(), { signal });
}
