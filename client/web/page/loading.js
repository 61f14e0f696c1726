// Downloads the game behind a progress bar, and says what is wrong when it cannot run.
import {element} from "./element.js";

const programLink = element("program", HTMLLinkElement);
const progress = element("progress", HTMLProgressElement);

/** A module with nothing in it: the magic number, and version 1. */
const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

/** Its message is the id of a sentence in index.html. */
class Problem extends Error {}

/** @returns {never} */
function blameConnection() {
    throw new Problem("no-download");
}

function checkBrowser() {
    if (typeof WebAssembly === "undefined") {
        throw new Problem("no-webassembly");
    }
    try {
        new WebAssembly.Instance(new WebAssembly.Module(EMPTY_MODULE));
    } catch {
        // It does not know the policy's 'wasm-unsafe-eval', as Safari did not before version 16.
        throw new Problem("too-old");
    }
}

/** @param {Response} response */
async function showProgress(response) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    progress.max = Number(programLink.dataset.bytes);
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
        progress.value += part.value.length;
    }
}

/**
 * Compiles the game while it arrives.
 * @returns {Promise<WebAssembly.Module>}
 */
export async function downloadProgram() {
    checkBrowser();
    // Safari uses a preloaded file only for a request without CORS, and would download it again.
    const response = await fetch(programLink.href, {mode: "no-cors", credentials: "include"})
        .catch(blameConnection);
    const type = response.headers.get("Content-Type") || "";
    if (!response.ok || type.startsWith("text/html")) {
        throw new Problem("no-file");
    }
    const copy = response.clone();
    // Compiling a stream needs the right type, which some hosts and proxies do not send.
    const compiling = type === "application/wasm" ? WebAssembly.compileStreaming(copy)
                                                  : copy.arrayBuffer().then(WebAssembly.compile);
    compiling.catch(() => undefined); // a cut download fails both, and is the better explanation
    await showProgress(response).catch(blameConnection);
    return compiling;
}

export function hideLoading() {
    element("loading", HTMLElement).hidden = true;
    element("game", HTMLElement).hidden = false;
}

/** @param {Error} error */
export function showFailureToStart(error) {
    if (error instanceof Problem) {
        window.pongShowProblem(error.message);
    } else {
        window.pongShowProblem(error instanceof WebAssembly.CompileError ? "too-old" : "no-start");
        console.error(error);
    }
}
