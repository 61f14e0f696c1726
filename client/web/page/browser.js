// The functions that client/web/browser.h declares. They turn pointers into values, and hand the
// work to the other modules.
import * as device from "./device.js";
import * as drawing from "./drawing.js";
import * as field from "./field.js";
import {callGame, isRunning} from "./game.js";
import {asksForBigScreen, catchBack, showBigScreen, showUrl} from "./history.js";
import {isStatic} from "./home.js";
import {catalogueBytes, catalogueSize, showLanguage} from "./language.js";
import {addNode, showNodes} from "./mirror.js";
import {holdNews} from "./news.js";
import {ROLES, TAKES} from "./roles.js";
import {closeSocket, findChannel, isBlockedByProxy, openSocket, socketState} from "./sockets.js";
import {allowSoundHint, playSamples, soundIsReady} from "./sound.js";
import {storeFile} from "./storage.js";
import * as unicode from "./unicode.js";
import {allowReload, checkForUpdate} from "./updates.js";

const lenient = new TextDecoder("utf-8", {ignoreBOM: true});
const strict = new TextDecoder("utf-8", {ignoreBOM: true, fatal: true});

/**
 * @param {Program} program
 * @returns {Record<string, (...values: number[]) => number | boolean | void>}
 */
export function browserFunctions(program) {
    const text = program.UTF8ToString;
    /** @type {(pointer: number, size: number) => Uint8Array} */
    const bytes = (pointer, size) => program.HEAPU8.slice(pointer, pointer + size);
    return {
        socket_open: openSocket,
        socket_close: closeSocket,
        socket_state: socketState,
        socket_is_blocked: isBlockedByProxy,
        socket_backlog: id => findChannel(id).socket?.bufferedAmount,
        socket_send: (id, pointer, size) => findChannel(id).socket?.send(bytes(pointer, size)),
        socket_receive(id, pointer, capacity) {
            const queue = findChannel(id).queue;
            for (let message = queue.shift(); message; message = queue.shift()) {
                if (message.length > 0 && message.length <= capacity) {
                    program.HEAPU8.set(message, pointer);
                    return message.length;
                }
            }
            return 0;
        },

        store_file(path) {
            // What the game saves as it opens, such as a made-up name, is not worth a warning.
            const worthSaying = isRunning();
            storeFile(program.FS, text(path)).catch(() => worthSaying && callGame("page_storage_failed"));
        },
        download_file: path =>
            device.download(text(path).replace(/.*\//, ""), program.FS.readFile(text(path))),
        pick_file: ending => device.pickFile(text(ending)),

        copy: pointer => device.copyText(text(pointer)),
        can_share: device.canShare,
        share: url => device.share(text(url)),
        open_url: url => location.assign(text(url)),
        has_full_screen: device.hasFullScreen,
        set_full_screen: wanted => device.setFullScreen(Boolean(wanted)),

        field_show: (x, y, width, height, textSize, focused) =>
            field.showField({x, y, width, height}, textSize, Boolean(focused)),
        field_edit(pointer, capacity, label, secret) {
            const typed = field.exchangeText(text(pointer), text(label), Boolean(secret));
            program.stringToUTF8(typed, pointer, capacity);
            field.noteExchange(text(pointer));
        },
        field_hide: field.hideField,

        image_of_pixels: (pointer, width, height) => drawing.imageOfPixels(new ImageData(
            new Uint8ClampedArray(program.HEAPU8.buffer, pointer, 4 * width * height), width, height)),
        image_of_box: drawing.imageOfBox,
        image_of_text: (pointer, length, size, baseline, pitch, indents) =>
            drawing.imageOfText(lenient.decode(bytes(pointer, length)), size, baseline, pitch,
                                new Int32Array(program.HEAPU8.buffer, indents)),
        image_free: drawing.freeImage,
        text_width: (pointer, length, size) =>
            drawing.textWidth(lenient.decode(bytes(pointer, length)), size),
        draw_begin: drawing.beginFrame,
        draw_rectangle: drawing.drawRectangle,
        draw_image: drawing.drawImage,
        clip_begin: drawing.beginClip,
        clip_end: drawing.endClip,

        mirror_node: (key, parent, role, takes, id, words, value, help, on, number, isNews, place) =>
            addNode({key, parent, role: ROLES[role], takes: TAKES[takes], id: text(id), text: text(words),
                     value: text(value), help: text(help), on: Boolean(on), number, isNews: Boolean(isNews),
                     place: [...new Int32Array(program.HEAPU8.buffer, place, 4)]}),
        mirror_show: showNodes,
        hold_news: held => holdNews(Boolean(held)),

        sound_is_ready: soundIsReady,
        allow_sound_hint: allowed => allowSoundHint(Boolean(allowed)),
        sound_play: (pointer, count, rateHz, delaySeconds) =>
            playSamples(new Float32Array(program.HEAPU8.buffer, pointer, count), rateHz, delaySeconds),

        unicode_category: unicode.category,
        unicode_is_ignorable: unicode.isIgnorable,
        unicode_case: (character, upper) => unicode.changeCase(character, Boolean(upper)),
        unicode_normalize(pointer, length, form, normal, capacity) {
            try {
                const decoded = strict.decode(bytes(pointer, length));
                program.stringToUTF8(unicode.FORMS[form](decoded), normal, capacity);
                return true;
            } catch {
                return false;
            }
        },

        languages: (tags, capacity) => program.stringToUTF8(navigator.languages.join(), tags, capacity),
        catalogue_size: tag => catalogueSize(text(tag)),
        catalogue_copy: (tag, pointer) => program.HEAPU8.set(catalogueBytes(text(tag)), pointer),
        show_language: tag => showLanguage(text(tag)),
        matches_media: query => matchMedia(text(query)).matches,

        is_seen: drawing.isSeen,
        is_static: () => isStatic,
        is_touch_device: device.isTouchDevice,
        keep_awake: playing => device.keepAwake(Boolean(playing)),
        show_url: url => showUrl(text(url)),
        asks_for_big_screen: asksForBigScreen,
        show_big_screen: on => showBigScreen(Boolean(on)),
        catch_back: wanted => catchBack(Boolean(wanted)),
        allow_reload: allowed => allowReload(Boolean(allowed)),
        check_for_update() {
            checkForUpdate();
        },
    };
}
