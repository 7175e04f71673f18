// What Go's own wasm_exec.js defines. The site's generator takes that file from the Go installation.

declare global {
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  const fs: import("./disk.js").Stubs;
}

export {};
