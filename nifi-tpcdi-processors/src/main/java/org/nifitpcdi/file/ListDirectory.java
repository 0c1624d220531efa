package org.nifitpcdi.file;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.WritesAttribute;
import org.apache.nifi.annotation.behavior.WritesAttributes;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.annotation.documentation.Tags;
import org.apache.nifi.annotation.documentation.UseCase;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.StandardValidators;
import org.apache.nifi.schema.access.SchemaNotFoundException;
import org.apache.nifi.serialization.RecordSetWriterFactory;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;
import org.nifitpcdi.database.SetupException;
import org.nifitpcdi.processor.DatabaseProcessor;
import org.nifitpcdi.processor.Properties;
import org.nifitpcdi.processor.RecordOutput;
import org.nifitpcdi.processor.Settings;

/** Lists a directory at a chosen point of a flow, which the stock ListFile, having no input, cannot do. */
@SideEffectFree
@InputRequirement(InputRequirement.Requirement.INPUT_REQUIRED)
@Tags({"file", "directory", "list", "record", "batch"})
@CapabilityDescription("""
        Replaces a FlowFile's content with one record for each file in a directory, in order of path. Unlike ListFile \
        it runs when a FlowFile arrives, keeps no state, and answers for an empty or missing directory too, so a batch \
        flow can check that its input is complete. The fields are path (relative, with forward slashes) and size.""")
@WritesAttributes({
    @WritesAttribute(attribute = "record.count", description = "The number of files."),
    @WritesAttribute(attribute = DatabaseProcessor.ERROR, description = "On failure, the cause.")
})
@UseCase(description = "Load all files of a delivery once it is announced", configuration = """
                Set "Directory" to the delivery's folder and "Record Writer" to a JsonRecordSetWriter. Follow with SplitJson, \
                EvaluateJsonPath for `$.path`, and FetchFile.""")
public final class ListDirectory extends AbstractProcessor {
    static final PropertyDescriptor DIRECTORY = Properties.text("Directory", "The directory to list.")
            .required(true)
            .build();

    static final PropertyDescriptor PATTERN = Properties.text(
                    "Path Pattern", "A glob that the relative path must match, such as *.csv or {*,*/*}.txt.")
            .required(true)
            .defaultValue("**")
            .build();

    static final PropertyDescriptor DEPTH = new PropertyDescriptor.Builder()
            .name("Depth")
            .description("How many levels to list: 1 is the directory's own files. Links are followed.")
            .required(true)
            .addValidator(StandardValidators.POSITIVE_INTEGER_VALIDATOR)
            .defaultValue("1")
            .build();

    static final PropertyDescriptor WRITER =
            Properties.writer("Writes the listing.").build();

    static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("The listing, which may be empty.")
            .build();

    static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("FlowFiles whose directory is missing or cannot be read.")
            .build();

    private static final int MAX_ENTRIES = 1_000_000;

    private static final RecordSchema SCHEMA = new SimpleRecordSchema(List.of(
            new RecordField("path", RecordFieldType.STRING.getDataType()),
            new RecordField("size", RecordFieldType.LONG.getDataType())));

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(DIRECTORY, PATTERN, DEPTH, WRITER);
    }

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS, FAILURE);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        FlowFile input = session.get();
        if (input == null) {
            return;
        }
        Settings settings = new Settings(context, input.getAttributes());
        RecordSetWriterFactory writer = context.getProperty(WRITER).asControllerService(RecordSetWriterFactory.class);
        FlowFile listing = session.create(input);
        try (RecordOutput output = new RecordOutput(session, listing, writer, SCHEMA, getLogger())) {
            Path directory = Path.of(settings.required(DIRECTORY)).toAbsolutePath();
            for (Map.Entry<String, Long> file : list(
                            directory,
                            settings.required(PATTERN),
                            context.getProperty(DEPTH).asInteger())
                    .entrySet()) {
                output.write(new HashMap<>(Map.of("path", file.getKey(), "size", file.getValue())));
            }
            listing = output.finish();
            session.getProvenanceReporter().fetch(listing, directory.toUri().toString());
        } catch (IOException | UncheckedIOException | SchemaNotFoundException | IllegalArgumentException e) {
            String message = e instanceof SetupException ? e.getMessage() : "Cannot list the directory: " + e;
            getLogger().error("Cannot process {}: {}", input, message, e);
            session.remove(listing);
            session.transfer(session.putAttribute(input, DatabaseProcessor.ERROR, message), FAILURE);
            return;
        }
        session.remove(input);
        session.transfer(listing, SUCCESS);
    }

    /** The sizes of the matching files, by relative path. */
    private static Map<String, Long> list(Path directory, String glob, int depth) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new SetupException("Directory [" + directory + "] does not exist");
        }
        PathMatcher matcher = directory.getFileSystem().getPathMatcher("glob:" + glob);
        Map<String, Long> files = new TreeMap<>();
        try (Stream<Path> found = Files.find(
                directory,
                depth,
                (path, attributes) -> attributes.isRegularFile() && matcher.matches(directory.relativize(path)),
                FileVisitOption.FOLLOW_LINKS)) {
            for (Iterator<Path> paths = found.iterator(); paths.hasNext(); ) {
                Path path = paths.next();
                files.put(directory.relativize(path).toString().replace(File.separatorChar, '/'), Files.size(path));
                if (files.size() > MAX_ENTRIES) {
                    throw new SetupException(
                            "Directory [" + directory + "] has more than " + MAX_ENTRIES + " matching files");
                }
            }
        }
        return files;
    }
}
