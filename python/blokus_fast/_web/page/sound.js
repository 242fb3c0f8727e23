// The chime that tells a player to move, and its switch.
import { icon, iconButton } from "../../pictures/web/dom.js";
import { remembered } from "./ui.js";

const NOTES = [660, 880];
const wanted = remembered("sound", true);
/** @type {AudioContext | undefined} */
let audio;

// Browsers let sound begin only from a gesture. After that it also works in a hidden tab.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!(wanted.value && window.AudioContext)) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export function chime() {
  if (!(wanted.value && audio)) return;
  for (const [index, frequency] of NOTES.entries()) {
    const at = audio.currentTime + 0.09 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.12, at, 0.005).setTargetAtTime(0, at + 0.03, 0.07);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
}

export function soundSwitch() {
  const draw = () => {
    control.ariaPressed = String(wanted.value);
    control.replaceChildren(icon(wanted.value ? "sound" : "silent"));
  };
  const toggle = () => {
    wanted.value = !wanted.value;
    draw();
  };
  const control = iconButton("sound", "Sound on your turn", toggle, { id: "sound" });
  draw();
  return control;
}
