package org.nifitpcdi.format;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.nifi.serialization.MalformedRecordException;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** A StAX parser that refuses DTDs, keeps to the limits, and reports a failure as one line. */
final class XmlCursor implements Closeable {
    private static final XMLInputFactory FACTORY = factory();
    private static final int DECLARATION_BYTES = 1024;

    private final MeteredInput in;

    /** For reading the current event. Only {@link #next()} may advance it. */
    final XMLStreamReader event;

    XmlCursor(InputStream document, @Nullable Charset charset) throws IOException, MalformedRecordException {
        in = new MeteredInput(document);
        try {
            InputStream bytes = new BufferedInputStream(in);
            event = FACTORY.createXMLStreamReader(
                    TextInput.open(bytes, charset == null ? declaredCharset(bytes) : charset));
        } catch (XMLStreamException e) {
            throw explain(e, 1);
        }
    }

    /** Left to decode for itself, the parser would replace bad bytes in all but a few encodings. */
    private static Charset declaredCharset(InputStream bytes) throws IOException, XMLStreamException {
        bytes.mark(DECLARATION_BYTES);
        byte[] start = bytes.readNBytes(DECLARATION_BYTES);
        bytes.reset();
        return Charset.forName(
                FACTORY.createXMLStreamReader(new ByteArrayInputStream(start)).getEncoding());
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Lazy parsing would throw from the getters, unchecked.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.XML_DEPTH);

        return factory;
    }

    /** Moves to the next event and gives its type. */
    int next() throws IOException, MalformedRecordException {
        in.sinceLastEvent = 0;
        int type;
        try {
            type = event.next();
        } catch (XMLStreamException e) {
            throw explain(e, line());
        }
        if (type == XMLStreamConstants.DTD) {
            throw malformed("a DTD is not allowed: remove the DOCTYPE declaration");
        }
        return type;
    }

    /** Moves from the start of an element to its end. */
    void skipElement() throws IOException, MalformedRecordException {
        int depth = 1;
        while (depth > 0) {
            int type = next();
            if (type == XMLStreamConstants.START_ELEMENT) {
                depth++;
            } else if (type == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
        }
    }

    long line() {
        return event.getLocation().getLineNumber();
    }

    MalformedRecordException malformed(String problem) {
        return new MalformedRecordException("Line " + line() + ": " + problem);
    }

    @Override
    public void close() throws IOException {
        try (in) {
            event.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    /** Throws a failure of the stream as it is, since the document is not at fault. */
    private static MalformedRecordException explain(XMLStreamException e, long lastLine) throws IOException {
        long line = e.getLocation() == null ? lastLine : e.getLocation().getLineNumber();
        Throwable cause = e.getCause();
        if (cause instanceof CharConversionException || cause instanceof CharacterCodingException) {
            return TextInput.undecodable(line);
        }
        if (cause instanceof MarkupTooLongException) {
            return new MalformedRecordException(
                    "Line " + line + ": a tag or comment is longer than " + Limits.XML_MARKUP_BYTES + " bytes");
        }
        if (cause instanceof IOException failure) {
            throw failure;
        }
        String message = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new MalformedRecordException("Line " + line + ": "
                + (e instanceof WstxEOFException ? "the document is empty or cut short: " : "") + message);
    }

    /** The parser hands over text in pieces, but holds a name or a comment whole, however long it is. */
    private static final class MeteredInput extends ProxyInputStream {
        private long sinceLastEvent;

        MeteredInput(InputStream in) {
            super(in);
        }

        @Override
        protected void afterRead(int count) throws IOException {
            sinceLastEvent += count;
            if (sinceLastEvent > Limits.XML_MARKUP_BYTES) {
                throw new MarkupTooLongException();
            }
        }
    }

    private static final class MarkupTooLongException extends IOException {
        private static final long serialVersionUID = 1L;
    }
}
