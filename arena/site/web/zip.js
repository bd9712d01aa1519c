// Several files go to the server as one zip, which is not compressed.

const crcTable = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; ++bit) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

/** Each number is little-endian, and as wide as its digit in `widths`. @type {(widths: string, ...numbers: number[]) => Uint8Array<ArrayBuffer>} */
function packed(widths, ...numbers) {
  return Uint8Array.from(numbers.flatMap((number, place) => Array.from({ length: Number(widths[place]) }, (_, byte) => number >>> (8 * byte))));
}

/** @param {File[]} files */
async function zipOf(files) {
  const [version, namesInUtf8, firstDay] = [20, 0x800, 0x21];
  /** @type {BlobPart[][]} */
  const [contents, directory] = [[], []];
  let offset = 0;
  for (const file of files) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const name = new TextEncoder().encode(file.name);
    const crc = ~bytes.reduce((sum, byte) => crcTable[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
    const facts = packed('2222244422', version, namesInUtf8, 0, 0, firstDay, crc, bytes.length, bytes.length, name.length, 0);
    contents.push(packed('4', 0x04034b50), facts, name, bytes);
    directory.push(packed('42', 0x02014b50, version), facts, packed('22244', 0, 0, 0, 0, offset), name);
    offset += 4 + facts.length + name.length + bytes.length;
  }
  const end = packed('42222442', 0x06054b50, 0, 0, files.length, files.length, new Blob(directory).size, offset, 0);
  return new File([...contents, ...directory, end], 'files.zip');
}
