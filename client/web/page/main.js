// Starts the game, and gives it its frames and the browser's events.
import createProgram from "program";

import {browserFunctions} from "./browser.js";
import {canvas} from "./drawing.js";
import {element} from "./element.js";
import {takeTyping} from "./field.js";
import {loadFont} from "./fonts.js";
import {onGesture} from "./gestures.js";
import {downloadProgram, hideLoading, reloadIfStale, showProblem} from "./loading.js";
import {openAhead} from "./sockets.js";
import {startSound, wakeSound} from "./sound.js";
import {restoreFiles, storeSeat, withdrawSeat, writeFile} from "./storage.js";
import {exposeTrace, noteFrame, tracePath} from "./trace.js";

/** With no frame for this long, the tab is hidden or covered, and the ticker moves the game on. */
const FRAME_OVERDUE_MS = 120;
/** More than any replay. Only this much of a file is read, and the game then refuses it. */
const FILE_LIMIT_BYTES = 64 << 20;

/** @type {Program} */
let program;
/** The game's handle on itself; 0 until it has started, and after it has stopped. */
let page = 0;

/**
 * Every call into the game goes through here. After a crash its memory cannot be trusted.
 * @param {() => void} call
 */
function enter(call) {
    try {
        if (page) {
            call();
        }
    } catch (error) {
        page = 0;
        showProblem("The game stopped. Try again to return to your seat.");
        throw error;
    }
}

/**
 * @param {string} name
 * @param {string} text
 */
const tell = (name, text) => enter(() => program.ccall(name, null, ["number", "string"], [page, text]));

const redraw = () => enter(() => program._page_redraw(page));

/** @param {FileList | null} files */
async function openFiles(files) {
    if (files && files.length > 0) {
        const path = `/tmp/${files[0].name}`;
        const contents = await files[0].slice(0, FILE_LIMIT_BYTES).arrayBuffer();
        writeFile(program.FS, path, new Uint8Array(contents));
        tell("page_open_file", path);
    }
}

function storageFailed() {
    tell("page_warn", "The browser did not keep that replay. Download it before you close the page.");
}

function runFrames() {
    let shownMs = 0;
    /** @param {number} timeMs when the display showed its last frame */
    function frame(timeMs) {
        requestAnimationFrame(frame);
        const began = performance.now();
        enter(() => program._page_frame(page, timeMs));
        shownMs = performance.now();
        noteFrame(shownMs - began);
    }
    frame(performance.now());
    new Worker("ticker.js").onmessage = () => {
        if (performance.now() - shownMs > FRAME_OVERDUE_MS) {
            enter(() => program._page_tick(page, performance.now()));
        }
    };
    setInterval(() => document.hidden && storeSeat(program.FS, false), 1000);
}

/** Call after SDL has added its listeners, so that it has each event first. */
function listenToPlayer() {
    onGesture(counts => {
        startSound(counts);
        enter(() => program._page_read_input(page));
    });
    addEventListener("keydown", event => {
        const shortcut = event.ctrlKey || event.metaKey || /^F\d+$/.test(event.key);
        if (event.key.length === 1 || event.key === "Backspace") {
            takeTyping();
        }
        if (shortcut) {
            event.stopPropagation(); // SDL would cancel the browser's own, such as reloading
        }
    }, {capture: true});
    canvas.addEventListener("contextmenu", event => event.preventDefault());
    addEventListener("dragover", event => event.preventDefault());
    addEventListener("drop", event => {
        event.preventDefault();
        openFiles(event.dataTransfer && event.dataTransfer.files);
    });
}

function listenToTab() {
    /** @param {boolean} closing */
    function save(closing) {
        enter(() => program._page_save(page));
        storeSeat(program.FS, closing);
    }
    addEventListener("pagehide", () => save(true));
    // A phone may freeze a hidden tab at once, so the server is told now that the player is away.
    function followVisibility() {
        dispatchEvent(new FocusEvent(document.hidden ? "blur" : "focus"));
        enter(() => program._page_tick(page, performance.now()));
        if (document.hidden) {
            save(false);
        } else {
            withdrawSeat();
            wakeSound();
        }
    }
    document.addEventListener("visibilitychange", followVisibility);
    followVisibility();
    addEventListener("hashchange", () => tell("page_open_link", location.href));
    addEventListener("resize", redraw);
    // A phone turns, or slides its address bar, after the window's own event.
    new ResizeObserver(() => dispatchEvent(new UIEvent("resize"))).observe(canvas);
    canvas.addEventListener("contextrestored", redraw);
}

async function start() {
    if (location.hash) {
        openAhead();
    }
    const [compiled] = await Promise.all([downloadProgram(), loadFont(redraw)]);
    const browser = {};
    program = await new Promise((resolve, reject) => createProgram({
        canvas,
        browser,
        /** @type {(imports: WebAssembly.Imports, done: (instance: unknown) => void) => object} */
        instantiateWasm(imports, done) {
            WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
            return {};
        },
    }).then(resolve, reject));
    Object.assign(browser, browserFunctions(program, {openFiles, storageFailed}));
    restoreFiles(program.FS);

    const direct = element("direct-address", HTMLMetaElement).content;
    const home = new URL(".", location.href).href;
    page = program.ccall("page_open", "number", ["string", "string", "string", "string"],
                         [home, home + location.hash, direct, tracePath]);
    if (!page) {
        throw new Error("This browser cannot draw it.");
    }
    exposeTrace(program, page);
    listenToPlayer();
    listenToTab();
    runFrames();
    hideLoading();
}

start().catch(error => {
    showProblem(`Pong could not start. ${error.message}`);
    reloadIfStale();
});
