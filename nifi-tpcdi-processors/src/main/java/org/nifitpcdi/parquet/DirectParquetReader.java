package org.nifitpcdi.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.SeeAlso;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.serialization.MalformedRecordException;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;

/** Reads Parquet as records, straight from typed columns. */
@Tags({"parquet", "record", "reader", "columnar", "zstd", "snappy"})
@CapabilityDescription(
        "Reads a Parquet file as records, with no Avro step and no Hadoop. The schema comes from the file."
                + " Decimals, unsigned integers and timestamps stay exact, and heap use does not grow with the file.")
@SeeAlso(DirectParquetWriter.class)
public final class DirectParquetReader extends AbstractControllerService implements RecordReaderFactory {
    @Override
    public RecordReader createRecordReader(
            Map<String, String> variables, InputStream in, long inputLength, ComponentLog logger)
            throws IOException, MalformedRecordException {
        Content content = new Content(in);
        try {
            content.load(inputLength);
            Footer footer = Footer.read(content);
            return new ParquetRowReader(content, footer, FieldReaders.root(footer));
        } catch (IOException | MalformedRecordException | RuntimeException e) {
            IOUtils.closeQuietly(content, e::addSuppressed);
            throw e;
        }
    }
}
