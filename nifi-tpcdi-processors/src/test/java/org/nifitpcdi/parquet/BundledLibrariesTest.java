package org.nifitpcdi.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.serialization.RecordReader;
import org.apache.nifi.serialization.RecordReaderFactory;
import org.apache.nifi.serialization.record.Record;
import org.apache.nifi.serialization.record.RecordSchema;
import org.junit.jupiter.api.Test;
import org.nifitpcdi.format.AvroSchemas;
import org.nifitpcdi.record.RowWriter;

/** The tests' class path has Hadoop and much else that a NAR does not. */
class BundledLibrariesTest {
    @Test
    void theServicesRunOnWhatTheNarBundlesAndGiveTheSameBytes() throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String jar : Files.readString(Path.of("target", "classpath")).split(File.pathSeparator)) {
            urls.add(Path.of(jar).toUri().toURL());
        }
        // NiFi's API, its records, their service API, its utilities and SLF4J come from NiFi and the parent NAR.
        Stream.of(
                        DirectParquetWriter.class,
                        Copy.class,
                        PropertyDescriptor.class,
                        Record.class,
                        RecordReader.class,
                        RecordReaderFactory.class,
                        StandardValidators.class,
                        org.slf4j.Logger.class)
                .forEach(type ->
                        urls.add(type.getProtectionDomain().getCodeSource().getLocation()));

        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> loader.loadClass("org.apache.hadoop.conf.Configuration"))
                    .isInstanceOf(ClassNotFoundException.class);
            Callable<?> isolated = (Callable<?>)
                    loader.loadClass(Copy.class.getName()).getConstructor().newInstance();
            assertThat(isolated.call()).isEqualTo(new Copy().call());
        }
    }

    /** Writes a file in each codec, and reads it. */
    public static final class Copy implements Callable<List<String>> {
        @Override
        public List<String> call() throws Exception {
            RecordSchema schema = new DirectParquetWriter().getSchema(Map.of(), AvroSchemas.parseNested("""
                    {"type": "record", "name": "r", "fields": [{"name": "v", "type": {"type": "array", "items": "string"}}]}"""));
            List<String> results = new ArrayList<>();
            for (Compression codec : Compression.values()) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                WriterSettings settings = new WriterSettings(
                        codec, true, 1 << 20, TimeScale.MICROSECONDS, false, true, ZoneOffset.UTC, false, Map.of());
                try (RowWriter writer = new ParquetRowWriter(schema, settings, out)) {
                    writer.writeRow(new Object[] {Collections.nCopies(20, "a")});
                }
                try (RecordReader reader = new DirectParquetReader()
                        .createRecordReader(Map.of(), new ByteArrayInputStream(out.toByteArray()), -1, null)) {
                    results.add(Arrays.toString(out.toByteArray())
                            + Arrays.toString(reader.nextRecord().getAsArray("v")));
                }
            }
            return results;
        }
    }
}
