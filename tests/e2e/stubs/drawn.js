// Notes what the page draws: `drawn` is the texts of the latest frame, `everDrawn` those of all frames,
// and `framesDrawn` how many frames there have been.
{
    Object.assign(window, {drawn: [], everDrawn: [], framesDrawn: 0});
    const pen = CanvasRenderingContext2D.prototype;
    const {fillText, fillRect} = pen;
    pen.fillText = function (text, ...rest) {
        window.drawn.push(text);
        if (!window.everDrawn.includes(text)) {
            window.everDrawn.push(text);
        }
        fillText.call(this, text, ...rest);
    };
    pen.fillRect = function (x, y, width, height) {
        const clears = this.fillStyle === "#000000" && this.globalAlpha === 1 && width === this.canvas.width;
        if (this.canvas.id === "canvas" && clears) {
            window.drawn = [];
            window.framesDrawn++;
        }
        fillRect.call(this, x, y, width, height);
    };
}
