import { listen } from '../natives.ts';
import { wrap, wrapConstructor } from '../patch.ts';
import type { Realm } from '../realm/realm.ts';
import { EventGate } from './event-gate.ts';

type Promising = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Work that the browser does on other threads and that always ends: where its methods are, and their names. */
const FINITE: [owner: string, methods: string][] = [
  ['globalThis', 'createImageBitmap'],
  ['WebAssembly', 'compile instantiate'],
  ['Blob.prototype', 'arrayBuffer bytes text'],
  ['OffscreenCanvas.prototype', 'convertToBlob'],
  ['FontFace.prototype', 'load'],
  ['FontFaceSet.prototype', 'load'],
  ['ImageDecoder.prototype', 'decode'],
  ['OfflineAudioContext.prototype', 'startRendering'],
  ['Worklet.prototype', 'addModule'],
  ['SubtleCrypto.prototype', 'decrypt deriveBits deriveKey digest encrypt exportKey generateKey importKey sign verify'],
  ['IDBFactory.prototype', 'databases'],
  ['CacheStorage.prototype', 'delete has keys match open'],
  ['Cache.prototype', 'add addAll delete keys match matchAll put'],
  ['StorageManager.prototype', 'estimate getDirectory persist persisted'],
  ['FileSystemDirectoryHandle.prototype', 'getDirectoryHandle getFileHandle removeEntry'],
  ['FileSystemFileHandle.prototype', 'createSyncAccessHandle createWritable getFile'],
  ['FileSystemWritableFileStream.prototype', 'close seek truncate write'],
  ['CookieStore.prototype', 'delete get getAll set'],
  ['Clipboard.prototype', 'writeText'],
  ['Navigator.prototype', 'getBattery'],
  ['Keyboard.prototype', 'getLayoutMap'],
  ['MediaDevices.prototype', 'enumerateDevices'],
  ['ScreenOrientation.prototype', 'lock'],
  ['Permissions.prototype', 'query'],
  ['NavigatorUAData.prototype', 'getHighEntropyValues'],
  ['MediaCapabilities.prototype', 'decodingInfo'],
  ['XRSystem.prototype', 'isSessionSupported'],
  ['WakeLock.prototype', 'request'],
  ['GPU.prototype', 'requestAdapter'],
  ['GPUAdapter.prototype', 'requestDevice'],
  ['GPUDevice.prototype', 'createComputePipelineAsync createRenderPipelineAsync popErrorScope'],
  ['GPUBuffer.prototype', 'mapAsync'],
  ['GPUQueue.prototype', 'onSubmittedWorkDone'],
  ['GPUShaderModule.prototype', 'getCompilationInfo'],
];

/** Holds time for decoding, compiling, storage and posted messages. */
export function holdTasks(realm: Realm): void {
  for (const [path, methods] of FINITE) {
    const owner = path.split('.').reduce<unknown>((at, key) => (at as Promising | undefined)?.[key], globalThis);
    for (const method of methods.split(' ')) {
      wrap(owner as Promising | undefined, method, (real) => realm.holds.inOrder(real(), `a call of ${method}()`));
    }
  }
  holdStreamedWasm(realm);
  holdFileReaders(realm);
  holdIndexedDb(realm);
  followMessages(realm);
}

/** The response comes first, on its own terms: compiling must not wait in line ahead of what feeds it. */
function holdStreamedWasm({ holds }: Realm): void {
  for (const method of ['compileStreaming', 'instantiateStreaming'] as const) {
    wrap(WebAssembly as unknown as Promising, method, async (real, _, [source, ...rest]) =>
      holds.blocking(real([await source, ...rest]), 'compiling WebAssembly'),
    );
  }
}

function holdFileReaders(realm: Realm): void {
  const gate = new EventGate(realm, ['loadstart', 'progress', 'load', 'error', 'loadend'], ['loadend']);
  wrapConstructor('FileReader', (real) => {
    const reader = real();
    gate.watch(reader);
    return reader;
  });
  for (const method of ['readAsArrayBuffer', 'readAsBinaryString', 'readAsDataURL', 'readAsText'] as const) {
    wrap(FileReader.prototype, method, (real, reader) => {
      real();
      gate.close(reader, 'reading a file');
    });
  }
  wrap(FileReader.prototype, 'abort', (real, reader) => {
    gate.cancel(reader);
    real();
  });
}

/** Its events cannot be kept back, because a transaction is open only while they are dispatched. */
function holdIndexedDb({ holds }: Realm): void {
  const until = <Target extends EventTarget>(target: Target, types: string[]): Target => {
    const finish = holds.block('an IndexedDB request');
    for (const type of types) listen(target, type, finish);
    return target;
  };
  for (const method of ['open', 'deleteDatabase'] as const) {
    wrap(IDBFactory.prototype, method, (real) => until(real(), ['success', 'error', 'blocked']));
  }
  wrap(IDBDatabase.prototype, 'transaction', (real) => until(real(), ['complete', 'abort']));
}

/** A message's handler may post the next one, and the whole chain belongs before the next callback. */
function followMessages(realm: Realm): void {
  wrap(MessagePort.prototype, 'postMessage', (real) => {
    realm.stir();
    real();
  });
  listen(globalThis, 'message', () => realm.stir());
}
