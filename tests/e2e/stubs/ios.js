// The rules of iOS that no browser here has, each as its source describes it.
{
    // A key, a click or a tap is a gesture while it is being handled. The end of a drag is not.
    let inGesture = false, dragged = false;
    addEventListener("touchstart", () => dragged = false, true);
    addEventListener("touchmove", () => dragged = true, true);
    for (const type of ["keydown", "mousedown", "touchend"]) {
        addEventListener(type, () => {
            inGesture = type !== "touchend" || !dragged;
            setTimeout(() => inGesture = false);
        }, true);
    }

    // A context starts only in a gesture. After killSound() it says that it runs, and its clock stands
    // still whatever is tried (WebKit bug 263627). `heard` is the loudest sample that could be heard.
    const contexts = [];
    window.heard = 0;
    window.killSound = () => contexts.forEach(context => context.stopAt = context.currentTime);
    window.AudioContext = class {
        constructor() {
            contexts.push(this);
            this.resume();
        }
        get state() {
            return this.startMs ? "running" : "suspended";
        }
        get currentTime() {
            return this.stopAt ?? (this.startMs ? (performance.now() - this.startMs) / 1000 : 0);
        }
        async resume() {
            if (inGesture && !this.startMs) {
                this.startMs = performance.now();
            }
        }
        async suspend() {}
        async close() {
            this.stopAt = this.currentTime;
        }
        createBuffer(numberOfChannels, length, sampleRate) {
            return new AudioBuffer({numberOfChannels, length, sampleRate});
        }
        createBufferSource() {
            const source = {connect() {}, start: () => {
                if (this.startMs && this.stopAt === undefined) {
                    window.heard = source.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b), window.heard);
                }
            }};
            return source;
        }
    };

    // The first wake lock needs a gesture (WebKit's WakeLock.cpp).
    let wasAllowed = false;
    Object.defineProperty(navigator, "wakeLock", {value: {async request() {
        wasAllowed ||= inGesture;
        if (!wasAllowed) {
            window.lockRefused = true;
            throw new DOMException("Permission was denied", "NotAllowedError");
        }
        return window.lock = {released: false, async release() {
            this.released = true;
        }};
    }}});

    // So does every copy.
    document.execCommand = () => {
        if (inGesture) {
            window.copied = document.activeElement.value;
        }
        return inGesture;
    };

    // A file input that is not in the document may be collected before it fires.
    HTMLInputElement.prototype.click = function () {
        window.pick = (name, text) => {
            if (this.isConnected) {
                const transfer = new DataTransfer();
                transfer.items.add(new File([text], name));
                this.files = transfer.files;
                this.dispatchEvent(new Event("change"));
            }
        };
    };

    // While the phone sleeps, the calendar moves on and performance.now() does not.
    const calendar = Date.now;
    let sleptMs = 0;
    Date.now = () => calendar() + sleptMs;
    window.sleepFor = ms => sleptMs += ms;
}
