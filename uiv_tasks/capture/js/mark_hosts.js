// Labels the hosts of pseudo-elements, or takes the labels off, so that a layout snapshot can be tied to them.
({ hosts, attribute, on }) => {
  for (const index of hosts) {
    if (on) measured.nodes[index].setAttribute(attribute, index);
    else measured.nodes[index].removeAttribute(attribute);
  }
}
