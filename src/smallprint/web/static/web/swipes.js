const DISTANCE = 80;

/** Call `handle` with "left", "right", "up" or "down" and the element that the swipe began on. */
export function onSwipe(handle) {
  let start = null;
  const end = () => {
    start?.card?.style.removeProperty("translate");
    start = null;
  };
  document.addEventListener("pointerdown", (event) => {
    end();
    const area = event.target.closest(".swipe, #controls");
    // A finger that is selecting text or zooming decides nothing.
    if (event.pointerType === "mouse" || !event.isPrimary || !area) return;
    if (!getSelection().isCollapsed || event.target.closest("#quoting")) return;
    start = { x: event.clientX, y: event.clientY, area, card: event.target.closest(".swipe") };
  });
  document.addEventListener("pointermove", (event) => {
    start?.card?.style.setProperty("translate", `${(event.clientX - start.x) / 3}px`);
  });
  document.addEventListener("pointercancel", end);
  document.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [dx, dy, area] = [event.clientX - start.x, event.clientY - start.y, start.area];
    end();
    if (Math.abs(dx) > Math.max(DISTANCE, 2 * Math.abs(dy))) handle(dx > 0 ? "right" : "left", area);
    // The bar is at the screen's edge, so there is less room to move.
    else if (Math.abs(dy) > Math.max(DISTANCE / 2, 2 * Math.abs(dx))) handle(dy > 0 ? "down" : "up", area);
  });
}
