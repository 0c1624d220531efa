package org.nifitpcdi.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.nifi.serialization.MalformedRecordException;

/** Bytes as text. A byte order mark states the encoding; bytes that do not decode are an error. */
final class TextInput {
    private TextInput() {}

    static Reader open(InputStream in, Charset charset) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        return new InputStreamReader(
                bytes,
                Charset.forName(Objects.requireNonNullElse(bytes.getBOMCharsetName(), charset.name()))
                        .newDecoder());
    }

    /** Text is decoded ahead of the parser, so the line is a lower bound. */
    static MalformedRecordException undecodable(long line) {
        return new MalformedRecordException("Line " + Math.max(line, 1)
                + " or a later one has bytes that are not valid in the encoding that it is read in:"
                + " set Character Set to the file's encoding, such as windows-1252");
    }
}
