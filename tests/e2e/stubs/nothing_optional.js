// A browser that denies or lacks everything that the game can do without.
{
    const deny = function () {
        throw new DOMException("Denied by policy.", "SecurityError");
    };
    const refuse = () => Promise.reject(new DOMException("Denied by policy.", "NotAllowedError"));
    Object.assign(window, {Worker: deny, AudioContext: deny, FontFace: deny, BroadcastChannel: undefined});
    navigator.getGamepads = deny;
    document.execCommand = () => false;
    Object.defineProperty(document, "fullscreenEnabled", {value: undefined});
    Object.defineProperty(navigator, "serviceWorker", {get: deny});
    Object.defineProperty(navigator, "storage", {value: {persist: refuse}});
    Object.defineProperty(navigator, "wakeLock", {value: {request: refuse}});
}
