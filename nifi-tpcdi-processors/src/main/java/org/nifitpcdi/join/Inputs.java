package org.nifitpcdi.join;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;

/** Opens the halves of a batch with their readers, and closes all that it opened. */
final class Inputs implements AutoCloseable {
    private final ProcessContext context;
    private final ComponentLog log;
    private final List<Closeable> open = new ArrayList<>();

    Inputs(ProcessContext context, ComponentLog log) {
        this.context = context;
        this.log = log;
    }

    /** Content of no bytes has no records in any format, although a reader that wants a header refuses it. */
    Input open(Role half, Map<String, String> attributes, InputStream content, long size) throws JoinException {
        open.addFirst(content);
        try {
            RecordReader reader =
                    JoinProperties.reader(context, half).createRecordReader(attributes, content, size, log);
            open.addFirst(reader);
            return Input.of(half, reader);
        } catch (IOException | MalformedRecordException | SchemaNotFoundException | RuntimeException e) {
            if (size > 0) {
                throw JoinException.unreadable(half, e);
            }
            log.debug("The {} reader has no schema without content", half.word(), e);
            return Input.withoutSchema(half);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(open.toArray(Closeable[]::new));
    }
}
