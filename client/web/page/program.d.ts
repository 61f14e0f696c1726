// The compiled game, as Emscripten and client/web/page.h export it.

interface ProgramFiles {
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array | string): void;
    unlink(path: string): void;
    analyzePath(path: string): {exists: boolean};
}

interface Program {
    FS: ProgramFiles;
    HEAPU8: Uint8Array;
    UTF8ToString(pointer: number): string;
    stringToUTF8(text: string, pointer: number, capacity: number): void;
    ccall(name: string, result: "number" | null, types: string[], values: unknown[]): number;
}

declare module "program" {
    export default function createProgram(settings: object): Promise<Program>;
}

interface Window {
    pongShowProblem(id: string): void;
    pongHasBegun?: boolean;
    pongPlayerUrl?: string;
    pongTrace?: () => string;
    pongFile?: (path: string) => string | null;
    pongFind?: (label: string) => number[] | null;
    pongErrors?: () => string[];
    pongFrameTimes?: () => number[];
}

interface ScreenLock {
    released: boolean;
    release(): Promise<void>;
}

interface Navigator {
    userActivation?: {hasBeenActive: boolean};
    wakeLock?: {request(kind: "screen"): Promise<ScreenLock>};
}

interface CanvasRenderingContext2D {
    isContextLost?(): boolean;
}
