import java.io.FileReader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.Distribution;
import weka.core.Instances;

/**
 * Given a FOLDER, this writes FOLDER/j48/NAME.default.json and NAME.unpruned.json for each
 * FOLDER/data/NAME.arff.
 */
public class J48Trees {
  // J48 ignores differences below 1e-5. Scaling by a power of two is exact, and lifts that.
  static final double SCALE = 1 << 20;

  public static void main(String[] arguments) throws Exception {
    Path path = Path.of(arguments[0]);
    Path answers = Files.createDirectories(path.resolve("j48"));
    for (Path file : Files.newDirectoryStream(path.resolve("data"), "*.arff")) {
      Instances rows = read(file);
      for (int j = 0; j < rows.numAttributes(); j++)
        for (int i = 0; rows.attribute(j).isNumeric() && i < rows.numInstances(); i++)
          rows.instance(i).setValue(j, rows.instance(i).value(j) * SCALE);
      for (String kind : List.of("default", "unpruned")) {
        J48 learner = new J48();
        learner.setUnpruned(kind.equals("unpruned"));
        learner.buildClassifier(rows);
        String name = file.getFileName().toString().replace(".arff", "." + kind + ".json");
        Files.writeString(
            answers.resolve(name),
            "{\"classes\": " + values(rows, rows.classIndex())
                + ", \"tree\": " + node(field(learner, "m_root"), rows, 0) + "}");
      }
    }
  }

  static Instances read(Path file) throws Exception {
    Instances rows = new Instances(new FileReader(file.toFile()));
    rows.setClassIndex(rows.numAttributes() - 1);
    return rows;
  }

  static String node(Object tree, Instances rows, int parentLabel) throws Exception {
    ClassifierSplitModel model = (ClassifierSplitModel) field(tree, "m_localModel");
    Distribution counts = model.distribution();
    List<Double> weights = new ArrayList<>();
    for (int k = 0; k < counts.numClasses(); k++) weights.add(counts.perClass(k));
    int label = counts.total() > 0 ? counts.maxClass() : parentLabel;
    String text = "{\"weights\": " + weights;
    if ((Boolean) field(tree, "m_isLeaf"))
      return text + ", \"label\": " + quoted(rows.classAttribute().value(label)) + "}";
    int column = ((C45Split) model).attIndex();
    text += ", \"attribute\": " + quoted(rows.attribute(column).name());
    text += rows.attribute(column).isNumeric()
        ? ", \"threshold\": " + (Double) field(model, "m_splitPoint") / SCALE
        : ", \"values\": " + values(rows, column);
    List<String> children = new ArrayList<>();
    for (Object child : (Object[]) field(tree, "m_sons")) children.add(node(child, rows, label));
    return text + ", \"children\": " + children + "}";
  }

  static List<String> values(Instances rows, int column) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < rows.attribute(column).numValues(); i++)
      values.add(quoted(rows.attribute(column).value(i)));
    return values;
  }

  static String quoted(String text) {
    return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }

  static Object field(Object owner, String name) throws Exception {
    for (Class<?> type = owner.getClass(); ; type = type.getSuperclass())
      for (Field field : type.getDeclaredFields())
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field.get(owner);
        }
  }
}
