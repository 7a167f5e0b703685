import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A PDF with a page for each list of lines. An empty line is a gap, and `trailer` adds entries to the trailer. */
export function pdfOf(pages, trailer = '') {
  const drawn = (lines) =>
    `BT /F 11 Tf 13 TL 70 780 Td ${lines.map((line) => `(${line.replace(/[\\()]/g, '\\$&')}) Tj T*`).join(' ')} ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, n) => `${4 + 2 * n} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    ...pages.flatMap((lines, n) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * n} 0 R >>`,
      `<< /Length ${drawn(lines).length} >>\nstream\n${drawn(lines)}\nendstream`,
    ]),
  ];
  let file = '%PDF-1.4\n';
  const entries = objects.map((object, n) => {
    const entry = `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}`;
  const end = `trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}

/** Says that the file has a password, and one that the empty password does not match. */
export const WITH_PASSWORD = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'1'.repeat(64)}> /U <${'2'.repeat(64)}> >>`;

export const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

export function docxOf(body) {
  const zip = new ZipFile();
  const space = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  zip.addBuffer(
    Buffer.from(`<w:document xmlns:w="${space}"><w:body>${body}</w:body></w:document>`),
    'word/document.xml',
  );
  zip.end();
  return buffer(zip.outputStream);
}
