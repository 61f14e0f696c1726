// Downloads the game behind a progress bar, and says what is wrong when it cannot run.
import {element} from "./element.js";

const programLink = element("program", HTMLLinkElement);
const progress = element("progress", HTMLProgressElement);

/**
 * A download that fails or is cut short gives a TypeError.
 * @param {Error} error
 * @returns {never}
 */
function blameConnection(error) {
    throw error instanceof TypeError ? new Error("Check your connection.") : error;
}

/**
 * Compiles the game while it arrives.
 * @returns {Promise<WebAssembly.Module>}
 */
export async function downloadProgram() {
    if (typeof WebAssembly === "undefined") {
        throw new Error("This browser has WebAssembly turned off.");
    }
    // Safari uses a preloaded file only for a request without CORS, and would download it again.
    const response = await fetch(programLink.href, {mode: "no-cors", credentials: "include"})
        .catch(blameConnection);
    if (!response.ok) {
        throw new Error(`The server answered ${response.status}.`);
    }
    const [program] = await Promise.all([WebAssembly.compileStreaming(response.clone()),
                                         showProgress(response)]).catch(blameConnection);
    return program;
}

/** @param {Response} response */
async function showProgress(response) {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    progress.max = Number(programLink.dataset.bytes);
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
        progress.value += part.value.length;
    }
}

export function hideLoading() {
    element("loading", HTMLElement).hidden = true;
}

/** @param {string} text */
export function showProblem(text) {
    const retry = element("retry", HTMLButtonElement);
    element("problem", HTMLElement).textContent = text;
    element("loading", HTMLElement).hidden = false;
    progress.hidden = true;
    retry.hidden = false;
    retry.onclick = () => location.reload();
}

/** The game's file is named after its contents, so a newer server's page names another. */
export async function reloadIfStale() {
    const response = await fetch(location.pathname, {cache: "no-cache"}).catch(() => null);
    const page = new DOMParser().parseFromString(response ? await response.text() : "", "text/html");
    const served = page.getElementById("program");
    if (served && served.getAttribute("href") !== programLink.getAttribute("href")) {
        location.reload();
    }
}
