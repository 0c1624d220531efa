package org.nifitpcdi.format;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.format.FixedWidthFormat.LineLayout;
import org.nifitpcdi.format.FixedWidthFormat.Slice;

/** Reads the lines of one fixed-width file. */
final class FixedWidthRowReader extends AbstractRowReader {
    private final TextRows lines;
    private final FixedWidthFormat format;
    private boolean firstLine = true;
    private String text = "";

    /** In code points, as positions are. */
    private int length;

    FixedWidthRowReader(TextRows lines, FixedWidthFormat format) {
        super(format.schema);
        this.lines = lines;
        this.format = format;
    }

    @Override
    public boolean nextRow(@Nullable Object[] row) throws IOException, MalformedRecordException {
        if (!lines.next()) {
            return false;
        }
        if (lines.size() > 1) {
            throw TextInput.undecodable(line());
        }
        text = Objects.requireNonNull(lines.cell(0));
        length = text.codePointCount(0, text.length());
        LineLayout layout = layout();
        checkLength(layout);
        if (format.typeField != null) {
            Arrays.fill(row, 0, format.schema.width(), ABSENT);
        }
        for (Slice slice : layout.slices()) {
            row[slice.column().position()] = convert(slice.column(), cut(slice.start(), slice.end()));
        }
        firstLine = false;
        return true;
    }

    private LineLayout layout() throws MalformedRecordException {
        Slice field = format.typeField;
        if (field == null) {
            return format.common;
        }
        String value = Objects.requireNonNullElse(cut(field.start(), field.end()), "");
        LineLayout layout = format.types.get(value);
        if (layout == null) {
            throw malformed(": field [" + field.column().name() + "]: value " + Excerpt.of(value)
                    + " is not one of the record types " + format.types.keySet());
        }
        return layout;
    }

    private void checkLength(LineLayout layout) throws MalformedRecordException {
        if (length < layout.minimumLength() && !format.padShortLines) {
            throw malformed(" has " + length + " characters, but " + layout.name() + " needs " + layout.minimumLength()
                    + ": the line is cut short, or it lost its trailing blanks and Pad Short Lines should be true");
        }
        String rest = cut(layout.end(), LayoutEntry.LINE_END);
        if (rest != null) {
            throw malformed(" has text after position " + layout.end() + ", where " + layout.name() + " ends: "
                    + Excerpt.of(rest));
        }
    }

    /** The text between two positions without the blanks around it, or null if there is none. */
    private @Nullable String cut(int start, int end) {
        int from = offset(start);
        int to = offset(end);
        while (from < to && isBlank(text.charAt(to - 1))) {
            to--;
        }
        while (from < to && isBlank(text.charAt(from))) {
            from++;
        }
        return from == to ? null : text.substring(from, to);
    }

    private static boolean isBlank(char character) {
        return character == ' ' || character == '\t';
    }

    private int offset(int position) {
        if (position >= length) {
            return text.length();
        }
        return length == text.length() ? position : text.offsetByCodePoints(0, position);
    }

    private MalformedRecordException malformed(String problem) {
        return new MalformedRecordException(
                "Line " + line() + problem + (firstLine ? ". If it is a title or a header, set Lines to Skip" : ""));
    }

    @Override
    public long line() {
        return lines.line();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
