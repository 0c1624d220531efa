package org.nifitpcdi.format;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.nifi.serialization.MalformedRecordException;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** A StAX parser that refuses DTDs, keeps to the limits, and reports a failure as one line. */
final class XmlCursor implements Closeable {
    private static final XMLInputFactory FACTORY = factory();

    private final InputStream in;

    /** For reading the current event. Only {@link #next()} may advance it. */
    final XMLStreamReader event;

    XmlCursor(InputStream in, @Nullable Charset charset) throws IOException, MalformedRecordException {
        this.in = in;
        try {
            event = charset == null
                    ? FACTORY.createXMLStreamReader(in)
                    : FACTORY.createXMLStreamReader(TextInput.open(in, charset));
        } catch (XMLStreamException e) {
            throw explain(e, 1);
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Lazy parsing would throw from the getters, unchecked.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Limits.XML_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, Limits.RECORD_CHARACTERS);
        return factory;
    }

    /** Moves to the next event and gives its type. */
    int next() throws IOException, MalformedRecordException {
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
        if (cause instanceof CharConversionException
                || cause instanceof CharacterCodingException
                || cause instanceof UnsupportedEncodingException) {
            return TextInput.undecodable(line);
        }
        if (cause instanceof IOException failure) {
            throw failure;
        }
        return new MalformedRecordException("Line " + line + ": "
                + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
}
