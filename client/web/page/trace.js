// With ?trace in its address, the page keeps a record for tests and bug reports.
import {HOME, readFile} from "./files.js";
import {callGame} from "./game.js";

const tracing = new URLSearchParams(location.search).has("trace");

/** Where the game writes its trace; empty for none. */
export const tracePath = tracing ? "/tmp/trace.csv" : "";

/** @type {number[]} */
const frameTimes = [];

if (tracing) {
    /** @type {string[]} */
    const errors = [];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)));
    document.addEventListener("securitypolicyviolation",
                              event => errors.push(`${event.violatedDirective} ${event.blockedURI}`));
    window.pongErrors = () => errors;
    window.pongFrameTimes = () => frameTimes;
    window.pongTrace = () => "";
}

/** @param {number} workMs what the game spent on a frame */
export function noteFrame(workMs) {
    if (tracing) {
        frameTimes.push(workMs);
    }
}

/** @param {Program} program */
export function exposeTrace(program) {
    performance.mark("running"); // the first frame follows in the same task
    if (tracing) {
        window.pongTrace = () => new TextDecoder().decode(program.FS.readFile(tracePath));
        window.pongFile = path => {
            const bytes = readFile(program.FS, HOME + path);
            return bytes && new TextDecoder().decode(bytes);
        };
        window.pongFind = label => {
            const box = callGame("page_find_widget", label);
            return box ? [...new Int32Array(program.HEAPU8.buffer, box, 4)] : null;
        };
    }
}
