// WebSockets to the page's own server, which the game knows by number and polls.

/** A page that is held up keeps only the latest messages, which make up for the rest. */
const QUEUE_LIMIT = 512;

/** @type {Map<number, {socket: WebSocket, queue: Uint8Array[]}>} */
const sockets = new Map();
let latest = 0;

/** @type {number | undefined} */
let openedAhead;

/** Connects while the game is still loading, which saves it two round trips. */
export function openAhead() {
    openedAhead = openSocket();
}

export function openSocket() {
    const ahead = openedAhead;
    openedAhead = undefined;
    if (ahead && findSocket(ahead).socket.readyState <= WebSocket.OPEN) {
        return ahead;
    }
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    /** @type {Uint8Array[]} */
    const queue = [];
    socket.binaryType = "arraybuffer";
    socket.onmessage = event => {
        if (event.data instanceof ArrayBuffer && queue.push(new Uint8Array(event.data)) > QUEUE_LIMIT) {
            queue.shift();
        }
    };
    sockets.set(++latest, {socket, queue});
    return latest;
}

/** @param {number} id */
export function findSocket(id) {
    const found = sockets.get(id);
    if (!found) {
        throw new Error(`socket ${id} is not open`);
    }
    return found;
}

/** @param {number} id */
export function closeSocket(id) {
    findSocket(id).socket.close();
    sockets.delete(id);
}
