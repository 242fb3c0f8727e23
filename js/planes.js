// A network is mostly small 16-bit numbers. It compresses a fifth better with each sign moved to
// the lowest bit, and all low bytes before all high ones. An odd last byte stays where it is.

/** @param {Uint8Array} bytes */
export function split(bytes) {
  const planes = new Uint8Array(bytes);
  const count = bytes.length >> 1;
  for (let i = 0; i < count; i++) {
    const number = ((bytes[2 * i + 1] << 24) >> 16) | bytes[2 * i];
    const folded = (number << 1) ^ (number >> 15);
    planes[i] = folded;
    planes[count + i] = folded >> 8;
  }
  return planes;
}

/** @param {Uint8Array} planes */
export function join(planes) {
  const bytes = new Uint8Array(planes);
  const count = planes.length >> 1;
  for (let i = 0; i < count; i++) {
    const folded = (planes[count + i] << 8) | planes[i];
    const number = (folded >> 1) ^ -(folded & 1);
    bytes[2 * i] = number;
    bytes[2 * i + 1] = number >> 8;
  }
  return bytes;
}
