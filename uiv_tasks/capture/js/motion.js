// Bringing what the browser itself animates to rest.

function restAnimation(animation) {
  // A reveal that is tied to scrolling ends as a timed one does. One tied to the page's scroll stays at the top.
  if (window.ViewTimeline && animation.timeline instanceof ViewTimeline) animation.timeline = document.timeline;
  else if (animation.timeline?.source !== undefined || animation.playState !== "running") return;
  const endless = animation.effect?.getComputedTiming().endTime === Infinity || animation.playbackRate === 0;
  if (endless) animation.cancel();
  else animation.finish();
}

function restSvg(svg) {
  if (svg.animationsPaused() || !svg.querySelector("animate, animateTransform, animateMotion, set")) return;
  svg.pauseAnimations();
  svg.setCurrentTime(svg.querySelector('[repeatCount="indefinite"]') ? 0 : 3600);
}

function rest(elements) {
  for (const element of elements) {
    treeOf(element)?.getAnimations().forEach(restAnimation);
    if (element.localName === "svg") restSvg(element);
    else if (element.localName === "marquee") element.stop();
    else if (element.localName === "video" && !element.paused) {
      element.pause();
      element.currentTime = 0;
    }
  }
}

/** For a frame of another origin, which the page's own `rest` cannot reach. */
async function restFrame() {
  await nextFrame();
  rest(allElements());
}
