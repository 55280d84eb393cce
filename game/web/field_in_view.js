// Slides the game up while a phone's keyboard would cover the field that is being typed in. The
// game keeps its size, so nothing in it has to make way.

const margin = 16;

export class FieldInView {
  #canvas;
  #bottom = 0;
  #touched = false;

  constructor(canvas) {
    this.#canvas = canvas;
    for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, () => this.#slide());
    for (const type of ["touchstart", "touchend", "touchcancel"]) {
      addEventListener(type, ({ touches }) => {
        this.#touched = touches.length > 0;
        this.#slide();
      });
    }
  }

  /** From the top of the game; 0 if no field is in use. */
  setBottom(bottom) {
    if (bottom === this.#bottom) return;
    this.#bottom = bottom;
    this.#slide();
  }

  #slide() {
    // A touch on a button ends the typing, and the button must stay under the finger.
    if (this.#touched) return;
    const needed = Math.min(this.#bottom + margin, this.#canvas.clientHeight);
    const covered = Math.round(needed - visualViewport.offsetTop - visualViewport.height);
    this.#canvas.style.top = `${-Math.max(0, covered)}px`;
  }
}
