// Before version 16, Safari does not know the policy's 'wasm-unsafe-eval', and so runs no WebAssembly.
WebAssembly.Instance = WebAssembly.instantiate = WebAssembly.compileStreaming = function () {
    throw new EvalError("Refused to create a WebAssembly object because 'unsafe-eval' is not allowed.");
};
