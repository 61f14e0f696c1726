// WebSockets to the page's own server, which the game knows by number and polls.

/** A page that is held up keeps only the latest messages, which make up for the rest. */
const QUEUE_LIMIT = 512;
/** Safari sometimes leaves a socket connecting for ever, with no event, while the next one works. */
const FIRST_PATIENCE_MS = 1500;

/** @typedef {{socket?: WebSocket, queue: Uint8Array[], beganMs: number}} Channel */

/** @type {Map<number, Channel>} */
const channels = new Map();
let latest = 0;

/** @type {number | undefined} */
let openedAhead;
/** It doubles with each socket that is given up, in case the link is only slow. */
let patienceMs = FIRST_PATIENCE_MS;
let blocked = false;

/** The server answers a plain request for its socket with 426. If that arrives, it can be reached. */
async function lookForProxy() {
    const response = await fetch("ws", {cache: "no-store"}).catch(() => undefined);
    blocked = response?.status === 426 && ![...channels.keys()].some(isOpen);
}

/** The server can be reached, but no WebSocket has opened since. */
export const isBlockedByProxy = () => blocked;

/** @param {Channel} channel */
function connect(channel) {
    channel.beganMs = performance.now();
    try {
        channel.socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    } catch {
        channel.socket = undefined; // the browser allows none
        return;
    }
    const socket = channel.socket;
    socket.binaryType = "arraybuffer";
    socket.onerror = lookForProxy;
    socket.onopen = () => {
        socket.onerror = null;
        blocked = false;
        patienceMs = FIRST_PATIENCE_MS;
    };
    socket.onmessage = event => {
        if (event.data instanceof ArrayBuffer &&
            channel.queue.push(new Uint8Array(event.data)) > QUEUE_LIMIT) {
            channel.queue.shift();
        }
    };
}

/** @param {Channel} channel */
function hangUp(channel) {
    if (channel.socket) {
        channel.socket.onerror = null;
        channel.socket.close();
    }
}

/** Connects while the game is still loading, which saves it two round trips. */
export function openAhead() {
    openedAhead = openSocket();
}

export function openSocket() {
    const ahead = openedAhead;
    openedAhead = undefined;
    if (ahead && socketState(ahead) <= WebSocket.OPEN) {
        return ahead;
    }
    /** @type {Channel} */
    const channel = {queue: [], beganMs: 0};
    connect(channel);
    channels.set(++latest, channel);
    return latest;
}

/** @param {number} id */
export function findChannel(id) {
    const found = channels.get(id);
    if (!found) {
        throw new Error(`socket ${id} is not open`);
    }
    return found;
}

/** @param {number} id */
const isOpen = id => findChannel(id).socket?.readyState === WebSocket.OPEN;

/**
 * As WebSocket.readyState. A socket that has been connecting for too long is replaced.
 * @param {number} id
 */
export function socketState(id) {
    const channel = findChannel(id);
    if (channel.socket?.readyState === WebSocket.CONNECTING &&
        performance.now() - channel.beganMs > patienceMs) {
        if (patienceMs > FIRST_PATIENCE_MS) {
            lookForProxy();
        }
        patienceMs *= 2;
        hangUp(channel);
        connect(channel);
    }
    return channel.socket ? channel.socket.readyState : WebSocket.CLOSED;
}

/** @param {number} id */
export function closeSocket(id) {
    hangUp(findChannel(id));
    channels.delete(id);
}
