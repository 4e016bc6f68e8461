// The page's pending timers: late content often waits on one, with no request to show for it.

const native = Object.fromEntries(
  ["setTimeout", "requestAnimationFrame", "requestIdleCallback"].map((name) => [name, window[name].bind(window)]),
);
const timers = new Map();
/** How often each kind of timer has fired since the page last changed. */
const harmless = new Map();

for (const [name, repeats] of [["setTimeout", false], ["setInterval", true]]) {
  window[name] = new Proxy(window[name], {
    apply(set, _, [callback, delay, ...rest]) {
      if (typeof callback !== "function") return set.call(window, callback, delay, ...rest);
      const kind = `${delay} ${Function.prototype.toString.call(callback).slice(0, 200)}`;
      const fire = function (...given) {
        if (!repeats) timers.delete(id);
        harmless.set(kind, (harmless.get(kind) ?? 0) + 1);
        return callback.apply(this, given);
      };
      const id = set.call(window, fire, delay, ...rest);
      timers.set(id, { kind, repeats, delay: Number(delay) || 0 });
      return id;
    },
  });
}

for (const name of ["clearTimeout", "clearInterval"]) {
  window[name] = new Proxy(window[name], {
    apply(clear, _, [id]) {
      timers.delete(id);
      return clear.call(window, id);
    },
  });
}

// Animation libraries count their delays in frames, so a loop of frames is a timer of unknown length.
const FRAME_LOOP_MS = 1100;
let framesAsked = 0;
let changedAt = null;

window.requestAnimationFrame = new Proxy(window.requestAnimationFrame, {
  apply(request, _, given) {
    framesAsked += 1;
    return request.apply(window, given);
  },
});

function noteChange() {
  harmless.clear();
  changedAt = document.timeline.currentTime;
}

function frameLoopDue(longest) {
  changedAt ??= document.timeline.currentTime;
  return document.timeline.currentTime - changedAt < Math.min(longest, FRAME_LOOP_MS);
}

/** Whether a timer of at most `longest` ms may yet change the page. One that keeps firing to no effect will not. */
function timerDue(longest) {
  return [...timers.values()].some(
    ({ kind, repeats, delay }) => delay <= longest && (harmless.get(kind) ?? 0) < (repeats ? 1 : 3),
  );
}

// Both have a limit, as a busy or throttled page may never reach either.
const nextFrame = () => new Promise((done) => {
  native.requestAnimationFrame(done);
  native.setTimeout(done, 250);
});
const nextIdle = () => new Promise((done) => native.requestIdleCallback(done, { timeout: 250 }));
