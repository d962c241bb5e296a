declare module 'tesseract.js-core/tesseract-core-simd-lstm' {
  namespace load {
    /** Tesseract's own `TessBaseAPI`, as far as it is used here. */
    interface Engine {
      Init(dataPath: string, languages: string, engineMode: number): number;
      SetVariable(name: string, value: string): boolean;
      /** Reads the picture at `/input`. */
      SetImageFile(orientation: number, radians: number): number;
      Recognize(monitor: null): number;
      GetJSONText(): string;
      Clear(): void;
    }

    interface Core {
      TessBaseAPI: new () => Engine;
      FS: { writeFile(path: string, data: Uint8Array): void; unlink(path: string): void };
    }
  }

  function load(options: { printErr(message: string): void }): Promise<load.Core>;
  export = load;
}
