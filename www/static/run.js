// Plays a run on the track's map beside its rival. The server has done the geometry: a frame is
// [milliseconds, x and y on the map, km/h, per cent along the charts].
"use strict";

const TIME = 0;
const ALONG = 4;

// The frame at which a rising column reaches `value`, blended from its neighbours.
function frameAt(frames, column, value) {
  const after = frames.findIndex((frame) => frame[column] >= value);
  if (after <= 0) return frames.at(after);
  const [a, b] = [frames[after - 1], frames[after]];
  const share = (value - a[column]) / (b[column] - a[column]);
  return a.map((start, index) => start + (b[index] - start) * share);
}

function clockText(timeMs) {
  const tenths = Math.floor(timeMs / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

class Replay {
  constructor(figure) {
    this.figure = figure;
    this.button = figure.querySelector(".play");
    this.slider = figure.querySelector("input");
    this.runs = ["mine", "rival"]
      .filter((side) => figure.dataset[side])
      .map((side) => ({ side, frames: JSON.parse(figure.dataset[side]) }));
    this.endMs = Math.max(...this.runs.map((run) => run.frames.at(-1)[TIME]));
    this.slider.max = this.endMs;
    this.animation = null;

    this.button.addEventListener("click", () => (this.animation ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    for (const plot of document.querySelectorAll(".plot")) {
      plot.addEventListener("click", (event) => {
        const box = plot.querySelector(".grid").getBoundingClientRect();
        const along = (100 * (event.clientX - box.left)) / box.width;
        this.seek(frameAt(this.runs[0].frames, ALONG, along)[TIME]);
      });
    }
    figure.querySelector(".player").hidden = false;
    this.show(0);
  }

  show(timeMs) {
    this.timeMs = this.slider.value = timeMs;
    this.slider.setAttribute("aria-valuetext", clockText(timeMs));
    this.figure.querySelector(".clock").textContent = clockText(timeMs);
    for (const { side, frames } of this.runs) {
      const [, x, y, speed] = frameAt(frames, TIME, timeMs);
      const car = this.figure.querySelector(`.car.${side}`);
      car.setAttribute("transform", `translate(${x} ${y})`);
      car.setAttribute("visibility", "visible");
      this.figure.querySelector(`.${side} .speed`).textContent = `${Math.round(speed)} km/h`;
    }
    const along = `${frameAt(this.runs[0].frames, TIME, timeMs)[ALONG]}%`;
    for (const cursor of document.querySelectorAll(".cursor")) {
      cursor.setAttribute("x1", along);
      cursor.setAttribute("x2", along);
    }
  }

  seek(timeMs) {
    this.pause();
    this.show(timeMs);
  }

  play() {
    if (this.timeMs >= this.endMs) this.show(0);
    this.button.textContent = "Pause";
    let previous = null;
    const step = (now) => {
      const elapsed = (now - (previous ?? now)) * this.figure.querySelector("select").value;
      previous = now;
      this.show(Math.min(this.timeMs + elapsed, this.endMs));
      if (this.timeMs < this.endMs) this.animation = requestAnimationFrame(step);
      else this.pause();
    };
    this.animation = requestAnimationFrame(step);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = null;
    this.button.textContent = "Play";
  }
}

const figure = document.getElementById("replay");
if (figure?.dataset.mine) {
  const replay = new Replay(figure);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) replay.play();
}
