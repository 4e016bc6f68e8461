// A hover has to outlast the scroll back to the top, which takes the element from under the pointer.

const LEAVING = ["out", "leave", "over", "enter", "move"].flatMap((event) => [`mouse${event}`, `pointer${event}`]);
let deafToPointer = false;

for (const type of LEAVING) addEventListener(type, (event) => deafToPointer && event.stopImmediatePropagation(), true);

/** If the page is scrolled, keep its scripts from hearing of the pointer again. Returns whether it is. */
function keepHover() {
  deafToPointer = scrollY > 0;
  return deafToPointer;
}
