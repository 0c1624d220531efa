package org.nifitpcdi.format;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.jspecify.annotations.Nullable;

/** The rows of a text file as cells, from FastCSV, with line numbers and within the limits. */
final class TextRows implements Closeable {
    /** Holds the longest cell and the block that FastCSV reads ahead. */
    private static final int BUFFER_CHARACTERS = 1 << 23;

    private final TextSyntax syntax;
    private final Cells cells = new Cells();
    private final CsvReader<Cells> parser;
    private final Iterator<Cells> rows;
    private boolean started;

    TextRows(InputStream in, TextSyntax syntax) throws IOException {
        this.syntax = syntax;
        CsvReader.CsvReaderBuilder builder = CsvReader.builder()
                .fieldSeparator(syntax.separator())
                .quoteCharacter(syntax.quote())
                .trimWhitespacesAroundQuotes(syntax.trim() && syntax.quote() != TextSyntax.NO_QUOTE)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(BUFFER_CHARACTERS);
        if (syntax.commentMarker() != null) {
            builder.commentStrategy(CommentStrategy.SKIP).commentCharacter(syntax.commentMarker());
        }
        parser = builder.build(cells, TextInput.open(in, syntax.charset()));
        rows = parser.iterator();
    }

    /** Moves to the next row that is not a blank line, or an empty row that is to be skipped. */
    boolean next() throws IOException, MalformedRecordException {
        try {
            if (!started) {
                started = true;
                parser.skipLines(syntax.linesToSkip());
            }
            while (rows.hasNext()) {
                if (!rows.next().isSkipped()) {
                    return true;
                }
            }
            return false;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw TextInput.undecodable(line());
            }
            throw e.getCause();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            if (e.getCause() instanceof EOFException) {
                return false; // The file ends among the lines to skip.
            }
            throw new MalformedRecordException("Line " + Math.max(line(), 1) + ": " + explain(e));
        }
    }

    int size() {
        return cells.size();
    }

    /** The text of a cell, or null for one that is empty or the null string, and has no quotes. */
    @Nullable
    String cell(int index) {
        return cells.texts[index];
    }

    /** All cells as names: without surrounding blanks, and empty for null. */
    List<String> names() {
        return IntStream.range(0, size())
                .mapToObj(i -> Objects.requireNonNullElse(cell(i), "").strip())
                .toList();
    }

    long line() {
        return cells.line();
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    /** FastCSV has one exception type, and its messages do not know our properties. */
    private static String explain(CsvParseException e) {
        String message = String.valueOf(e.getMessage());
        if (message.startsWith("Unclosed")) {
            return "a quote is never closed: the file is cut short, or Quote Character should be none";
        }
        if (message.startsWith("Unexpected character")) {
            return "text follows a closing quote: double the quotes inside a value,"
                    + " or check Value Separator, Quote Character and Trim Fields";
        }
        return message.startsWith("The maximum buffer") ? Limits.RECORD_TOO_LONG : message;
    }

    private final class Cells extends AbstractBaseCsvCallbackHandler<Cells> {
        private @Nullable String[] texts = new String[16];
        private int characters;
        private boolean blank;

        @Override
        protected void handleBegin(long line) {
            characters = 0;
            blank = true;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            characters += length;
            if (characters > Limits.RECORD_CHARACTERS) {
                throw new CsvParseException(Limits.RECORD_TOO_LONG);
            }
            if (index == texts.length) {
                grow();
            }
            String text = length == 0 ? "" : new String(buffer, offset, length);
            if (syntax.trim()) {
                text = text.strip();
            }
            blank = blank && !quoted && text.isBlank();
            texts[index] = !quoted && (text.isEmpty() || text.equals(syntax.nullString())) ? null : text;
        }

        private void grow() {
            if (texts.length == Limits.COLUMNS) {
                throw new CsvParseException("the record has more than " + Limits.COLUMNS + " fields");
            }
            texts = Arrays.copyOf(texts, Math.min(texts.length * 2, Limits.COLUMNS));
        }

        @Override
        protected Cells buildRecord() {
            return this;
        }

        boolean isSkipped() {
            return blank && (size() == 1 || syntax.skipEmptyRows());
        }

        int size() {
            return getFieldCount();
        }

        long line() {
            return getStartingLineNumber();
        }
    }
}
