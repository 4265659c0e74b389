// One caller's screen plays each call's clip. Every other one drives it through the server, and hears how it stands.

import { shown } from "../caller_link.js";
import { addNotice, clearNotices } from "../caller_notices.js";
import { canRemember, folderAt, folderOf, latestFolder, rememberFolder } from "./folder.js";
import { library, listSongs, measure, needsCare, partOf, saveFinds, songAt, useFolder } from "./library.js";
import { playerThatTells } from "./player.js";
import { soundCheckWith } from "./sound_check.js";

const SLOW_FADE_SECONDS = 1.5;
const byId = (id) => document.getElementById(id);
// The organiser may change a clip while this screen is open.
const LIST_AGAIN_MILLISECONDS = 60_000;
const FORMER_NAME = "screen that played";

// `sayInstead` calls a song by name if it can, and `onChange` hears that a clip has begun or ended.
export function musicFor({ send, onChange, sayInstead }) {
  // A tab that is duplicated must not play too, so the name lasts only as long as the page.
  const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const formerName = localStorage.getItem(FORMER_NAME);
  const player = playerThatTells(tell);
  const openSoundCheck = soundCheckWith({ player, listen });
  // This is the call whose clip is on the player. In the sound check it is null.
  let onPlayer = null;
  let status = "stopped";
  let latest = null;
  let turn = 0;
  let reports = Promise.resolve();
  let listed = { key: "", at: 0, done: null };

  const holdTheTimer = () => "timer" in shown() && !("paused" in shown()) && send("pause");
  const hasSounds = () => "sound" in shown();
  const isHere = () => hasSounds() && shown().speaker === name;
  const isPlayed = () => hasSounds() && Boolean(shown().speaker);
  const statusNow = () => (isHere() ? (onPlayer === shown().call ? status : "stopped") : shown().sound);

  // A report that is lost stops nothing, and a later one makes it needless.
  function report(fields) {
    const body = new URLSearchParams({ screen: name, ...fields });
    reports = reports.then(() => askPatiently(byId("music").dataset.soundUrl, { method: "POST", body }, 3000).catch(() => null));
    return reports;
  }

  function tell(news) {
    status = news === "unplayable" ? "no-file" : news;
    if (onPlayer && isHere()) report({ call: onPlayer, status, seconds: Math.ceil(player.secondsLeft()) + 1 });
    draw();
    onChange();
  }

  function stop(seconds) {
    turn++;
    player.stop(seconds);
  }

  // With `from`, it plays from that second to the end of the song.
  async function play(song, from) {
    const own = ++turn;
    const part = await partOf(song);
    if (own !== turn) return;
    if (!part) return tell("unplayable");
    const wanted = from === undefined || from >= part.duration - 0.1 ? {} : { start: from, end: part.duration };
    await player.play(part.file, { ...part, gain: part.gain(), ...wanted });
    // Just after the folder is chosen, a file may be called before it has been measured.
    if (song.sound) measure(song.sound).then(() => own === turn && player.setGain(part.gain()));
  }

  function listen(song, from) {
    if (onPlayer) stop();
    onPlayer = null;
    return play(song, from);
  }

  // Other cards may give the same values to other songs.
  function keepListed() {
    const key = `${shown().cards} ${shown().round}`;
    if (key !== listed.key) listed = { key, at: Date.now(), done: listSongs() };
    if (Date.now() > listed.at + LIST_AGAIN_MILLISECONDS) {
      listed.at = Date.now();
      listSongs();
    }
    return listed.done;
  }

  async function playTheCall(from) {
    const own = ++turn;
    await keepListed();
    if (own !== turn || !isHere()) return;
    const [round, , , value] = shown().call.split("/");
    if (!Number(value)) return;
    const song = songAt(round, value);
    const canPlay = song?.sound && song.isSure;
    if (!canPlay) stop();
    onPlayer = shown().call;
    if (canPlay) return play(song, from);
    tell("no-file");
    // Somebody has to call it before the next song begins.
    if (!sayInstead()) holdTheTimer();
  }

  const ORDERS = {
    play: () => playTheCall(),
    on() {
      if (onPlayer !== shown().call) playTheCall().then(() => player.isPlaying() && player.playToTheEnd());
      else if (player.isPlaying()) player.playToTheEnd();
      else playTheCall(player.position());
    },
    stop: () => stop(),
    fade: () => stop(SLOW_FADE_SECONDS),
  };
  // The screen that plays needs no network for this.
  const order = (wanted) => (isHere() ? ORDERS[wanted]() : isPlayed() && send(`sound:${wanted}`));

  function follow(before) {
    const now = shown();
    if (hasSounds() && library.folder) keepListed();
    if (now.call !== before.call) turn++;
    const isClaimed = Number(now.claims) > Number(before.claims) || (now.award && !before.award) || ("ended" in now && !("ended" in before));
    if (onPlayer && (!isHere() || (onPlayer !== now.call && !isClaimed))) stop();
    if (isClaimed && onPlayer) ORDERS.fade();
    else if (isHere() && now.order && now.cue !== before.cue) ORDERS[now.order]();
    draw();
  }

  function draw() {
    document.body.classList.toggle("has-sounds", hasSounds());
    if (byId("music").hidden === hasSounds()) queueMicrotask(fitText);
    byId("music").hidden = !hasSounds();
    if (!hasSounds()) return;
    const [words, state, { folder }] = [byId("sound-status").dataset, statusNow(), library];
    const trouble = { "no-file": words.noFile, blocked: words.blocked }[state] ?? ("speakerLeft" in shown() ? words.left : undefined);
    const isHeldBack = isHere() && navigator.userActivation?.hasBeenActive === false;
    const text = trouble ?? (isHeldBack ? words.blocked : isHere() ? words.here : isPlayed() ? words.elsewhere : words.nowhere);
    if (byId("sound-status").textContent !== text) byId("sound-status").textContent = text;
    byId("sound-status").classList.toggle("trouble", Boolean(trouble || isHeldBack));
    byId("transport").hidden = !isPlayed();
    byId("sound-play").disabled = byId("sound-on").disabled = !Number(shown().count);
    byId("sound-stop").disabled = state !== "playing";
    byId("sound-progress").hidden = !isHere();
    byId("play-here").hidden = !folder || isHere();
    byId("choose-folder").hidden = Boolean(folder);
    byId("choose-folder").classList.toggle("quiet", isPlayed() || Boolean(latest?.handle) || ("speakerLeft" in shown() && !latest));
    Object.assign(byId("reopen-folder"), {
      hidden: Boolean(folder) || !latest?.handle,
      textContent: byId("reopen-folder").dataset.words.replace("{name}", () => latest?.name),
    });
    const count = library.songs.filter(needsCare).length;
    byId("open-sound-check").hidden = !folder;
    Object.assign(byId("open-sound-check").lastElementChild, { textContent: count, hidden: !count });
  }

  async function playHere() {
    localStorage.setItem(FORMER_NAME, name);
    // The browser lets go of this lock when the page ends, however it ends.
    navigator.locks?.request(name, { ifAvailable: true }, () => new Promise(() => {}));
    for (let failures = 0; ((await report({ status: "here" }))?.status ?? 500) >= 429; failures++) {
      await sleep(backOff(failures));
    }
  }

  // The screen that played may have been this browser's, and have crashed.
  async function isUnplayed() {
    const { speaker } = shown();
    return !speaker || (speaker === formerName && !(await navigator.locks.query()).held.some((lock) => lock.name === speaker));
  }

  function refuseFolder(why) {
    byId("sound-check").close();
    addNotice(byId("sound-check").dataset[why], "error");
  }

  async function take(opening, { isAsked = true } = {}) {
    byId("music").ariaBusy = true;
    const folder = await Promise.resolve(opening).catch(() => null);
    byId("music").ariaBusy = false;
    if (!folder?.files.size) return isAsked && refuseFolder(folder ? "noSounds" : "unreadable");
    clearNotices(".error");
    rememberFolder(folder);
    if (isAsked) player.unlock();
    useFolder(folder);
    if (isAsked && !Number(shown().count)) openSoundCheck();
    await keepListed();
    if (isAsked || (await isUnplayed())) await playHere();
    saveFinds();
  }

  async function chooseFolder() {
    if (!canRemember) return byId("folder").click();
    // It fails when the host cancels.
    const handle = await showDirectoryPicker({ id: "music", startIn: "music" }).catch(() => null);
    if (handle) take(folderAt(handle));
  }

  let hasLookedBack = false;

  async function lookBack() {
    if (hasLookedBack || !hasSounds()) return;
    hasLookedBack = true;
    latest = await latestFolder();
    if ((await latest?.handle?.queryPermission()) === "granted") await take(folderAt(latest.handle), { isAsked: false });
    draw();
  }

  const clicks = {
    "choose-folder": chooseFolder,
    "change-folder": chooseFolder,
    "reopen-folder": async () => (await latest.handle.requestPermission()) === "granted" && take(folderAt(latest.handle)),
    "play-here": playHere,
    "open-sound-check": openSoundCheck,
    "sound-play": () => order("play"),
    "sound-on": () => order("on"),
    "sound-stop"() {
      order("stop");
      holdTheTimer();
    },
  };
  for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", () => act());
  byId("folder").addEventListener("change", ({ target }) => {
    take(folderOf([...target.files]));
    target.value = "";
  });
  byId("sound-check").addEventListener("close", () => onPlayer || stop());
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => {
      if (!hasSounds() || !library.folder) return;
      player.unlock();
      if (statusNow() === "blocked" && isHere()) playTheCall();
      draw();
    });
  }
  for (const type of ["songs", "checked"]) library.addEventListener(type, draw);
  addEventListener("pagehide", () => {
    if (shown().speaker !== name) return;
    navigator.sendBeacon(byId("music").dataset.soundUrl, new URLSearchParams({ screen: name, status: "gone" }));
    addEventListener("pageshow", playHere, { once: true });
  });
  setInterval(() => {
    if (isHere()) byId("sound-progress").value = onPlayer ? player.share() : 0;
  }, 200);

  return {
    follow(before) {
      follow(before);
      lookBack();
    },
    isPlayed,
    fade: () => statusNow() === "playing" && order("fade"),
    stopHere: () => onPlayer && stop(),
    secondsLeft: () => (isHere() ? player.secondsLeft() : Number(shown().secondsLeft ?? 0)),
  };
}
