// The functions that client/web/browser.h declares. They turn pointers into values, and hand the
// work to the other modules.
import * as device from "./device.js";
import * as field from "./field.js";
import {reloadIfStale} from "./loading.js";
import {closeSocket, findSocket, openSocket} from "./sockets.js";
import {storeFile} from "./storage.js";
import {drawText, drawnPixels} from "./text.js";

/**
 * @param {Program} program
 * @param {{openFiles(files: FileList | null): void, storageFailed(): void}} game
 * @returns {Record<string, (...values: number[]) => number | boolean | void>}
 */
export function browserFunctions(program, game) {
    const text = program.UTF8ToString;
    /** @type {(pointer: number, size: number) => Uint8Array} */
    const bytes = (pointer, size) => program.HEAPU8.slice(pointer, pointer + size);
    return {
        socket_open: openSocket,
        socket_close: closeSocket,
        socket_state: id => findSocket(id).socket.readyState,
        socket_backlog: id => findSocket(id).socket.bufferedAmount,
        socket_send: (id, pointer, size) => findSocket(id).socket.send(bytes(pointer, size)),
        socket_receive(id, pointer, capacity) {
            const queue = findSocket(id).queue;
            for (let message = queue.shift(); message; message = queue.shift()) {
                if (message.length > 0 && message.length <= capacity) {
                    program.HEAPU8.set(message, pointer);
                    return message.length;
                }
            }
            return 0;
        },

        store_file: path => storeFile(program.FS, text(path), game.storageFailed),
        download_file: path =>
            device.download(text(path).replace(/.*\//, ""), program.FS.readFile(text(path))),
        pick_file: ending => device.pickFile(text(ending), game.openFiles),

        copy: pointer => device.copyText(text(pointer)),
        can_share: device.canShare,
        share: link => device.share(text(link)),
        open_link: link => location.assign(text(link)),
        set_full_screen: wanted => device.setFullScreen(Boolean(wanted)),

        field_show: (x, y, width, height, textSize, focused) =>
            field.showField({x, y, width, height}, textSize, Boolean(focused)),
        field_edit(pointer, capacity, label, secret) {
            const typed = field.exchangeText(text(pointer), text(label), Boolean(secret));
            program.stringToUTF8(typed, pointer, capacity);
            field.noteExchange(text(pointer));
        },
        field_hide: field.hideField,
        set_font(pointer, size) {
            document.fonts.add(new FontFace("Jura", bytes(pointer, size)));
        },
        draw_text(pointer, length, size, fit, wrap, extent) {
            const drawn = drawText(new TextDecoder().decode(bytes(pointer, length)), size, fit, wrap);
            new Int32Array(program.HEAPU8.buffer, extent, 2).set([drawn.width, drawn.height]);
        },
        drawn_pixels: pointer => program.HEAPU8.set(drawnPixels(), pointer),

        is_touch_device: device.isTouchDevice,
        keep_awake: playing => device.keepAwake(Boolean(playing)),
        show_link(link) {
            const fragment = text(link).replace(/^[^#]*/, "");
            history.replaceState(null, "", location.pathname + location.search + fragment);
        },
        reload_if_stale() {
            reloadIfStale();
        },
    };
}
