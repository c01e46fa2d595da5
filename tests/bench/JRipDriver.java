// Fits Weka's JRip, with its default options, to many jobs in one JVM. jrip.py is its caller.

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import weka.classifiers.rules.JRip;
import weka.classifiers.rules.Rule;
import weka.core.Attribute;
import weka.core.FastVector;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/**
 * Arguments: the milliseconds that one fit may take. Standard input names a job file a line, and
 * each gets a line in reply: seconds, rules, conditions, then a class for each test row.
 *
 * A job file is big-endian: the counts of columns and classes; a byte a column, set if it is
 * binary; the training rows; the test rows. Rows are a count, then for each its class, its number
 * of non-zero cells, their columns (ascending) and their values (doubles).
 */
public class JRipDriver {
    static Attribute nominal(String name, int count) {
        FastVector values = new FastVector();
        for (int i = 0; i < count; i++)
            values.addElement(Integer.toString(i));
        return new Attribute(name, values);
    }

    static Instances readHeader(DataInputStream in) throws IOException {
        int columns = in.readInt(), classes = in.readInt();
        FastVector attributes = new FastVector();
        for (int i = 0; i < columns; i++)
            attributes.addElement(in.readBoolean() ? nominal("x" + i, 2) : new Attribute("x" + i));
        attributes.addElement(nominal("class", classes));
        Instances header = new Instances("job", attributes, 0);
        header.setClassIndex(columns);
        return header;
    }

    static Instances readRows(DataInputStream in, Instances header) throws IOException {
        int count = in.readInt(), width = header.numAttributes();
        Instances rows = new Instances(header, count);
        // A dense row is read without a search, so Weka gets those if they fit in memory with ease.
        boolean dense = 8L * count * width < Runtime.getRuntime().maxMemory() / 8;
        for (int row = 0; row < count; row++) {
            int label = in.readInt(), cells = in.readInt();
            int[] columns = new int[cells + 1];
            double[] values = new double[cells + 1];
            for (int i = 0; i < cells; i++)
                columns[i] = in.readInt();
            for (int i = 0; i < cells; i++)
                values[i] = in.readDouble();
            columns[cells] = header.classIndex();
            values[cells] = label;
            Instance sparse = new SparseInstance(1, values, columns, width);
            rows.add(dense ? new Instance(1, sparse.toDoubleArray()) : sparse);
        }
        return rows;
    }

    static double fitSeconds(JRip model, Instances train, long limit) throws Exception {
        FutureTask<Double> fit = new FutureTask<>(() -> {
            long start = System.nanoTime();
            model.buildClassifier(train);
            return (System.nanoTime() - start) / 1e9;
        });
        Thread thread = new Thread(fit);
        thread.setDaemon(true);
        thread.start();
        return fit.get(limit, TimeUnit.MILLISECONDS);
    }

    static String run(DataInputStream in, long limit) throws Exception {
        Instances header = readHeader(in);
        Instances train = readRows(in, header), test = readRows(in, header);
        JRip model = new JRip();
        double seconds = fitSeconds(model, train, limit);
        // The default rule has no condition, and is not counted.
        int[] sizes = Arrays.stream(model.getRuleset().toArray())
                          .mapToInt(rule -> (int) ((Rule) rule).size())
                          .filter(size -> size > 0)
                          .toArray();
        StringBuilder reply = new StringBuilder();
        reply.append(seconds + " " + sizes.length + " " + Arrays.stream(sizes).sum());
        for (int i = 0; i < test.numInstances(); i++)
            reply.append(' ').append((int) model.classifyInstance(test.instance(i)));
        return reply.toString();
    }

    public static void main(String[] arguments) throws Exception {
        for (String name : new String(System.in.readAllBytes()).split("\n")) {
            try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(name)))) {
                System.out.println(run(in, Long.parseLong(arguments[0])));
            } catch (TimeoutException late) {
                // JRip cannot be interrupted: only the JVM's exit stops it.
                System.out.println("timeout");
                return;
            }
        }
    }
}
