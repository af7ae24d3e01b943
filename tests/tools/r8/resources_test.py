"""The files of the inputs that are not code, on their way to the output."""

import os
import zipfile
from pathlib import Path

from case import ShrinkerCase, files_in, jar_of
from testing.class_files import ClassFile
from testing.programs import zip_of

KEEP_ALL = "-keep class **"
SERVICES = "META-INF/services/"
RECORD = ".dexlab-resources"


class Archives(ShrinkerCase):
    def test_resources_pass_with_their_compression(self):
        files = {"p/": "", "p/é.txt": "text" * 99, "empty": "", "META-INF/MANIFEST.MF": "",
                 "META-INF/versions/9/p/A.class": "", "module-info.class": "", "p/._é.txt": ""}
        stored = self.write("stored.jar", zip_of({"sound.ogg": "x" * 99}, zipfile.ZIP_STORED))
        job = [self.jar("p/A", files=files), stored, *self.rules(KEEP_ALL)]
        self.assertEqual(self.resources(*job),
                         {"p/é.txt": "text" * 99, "empty": "", "sound.ogg": "x" * 99})
        with zipfile.ZipFile("out.zip") as output, zipfile.ZipFile("app.jar") as source:
            self.assertEqual(output.getinfo("sound.ogg").compress_type, zipfile.ZIP_STORED)
            self.assertEqual(output.getinfo("p/é.txt").compress_size,
                             source.getinfo("p/é.txt").compress_size)
        self.assertEqual(self.resources(*job, "--no-data-resources"), {})

    def test_keepdirectories(self):
        jar = self.jar("p/A", files={"p/": "", "q/": ""})
        for rule, names in [("", ["p/", "q/"]), ("q/", ["q/"])]:
            rules = self.rules(f"{KEEP_ALL}\n-keepdirectories {rule}")
            self.assertEqual(list(self.resources(jar, *rules)), names)

    def test_the_first_of_two_wins_with_a_warning_if_they_differ(self):
        first = self.jar("p/A", files={"same": "=", "other": "1"})
        second = self.jar(path="lib.jar", files={"same": "=", "other": "2"})
        result = self.succeed(first, second, *self.rules(KEEP_ALL), "--output", "out")
        self.assertEqual(result.stderr, "dexlab-r8: warning: lib.jar!other is left out, as "
                                        "app.jar!other has the same name\n")
        self.assertEqual(Path("out/other").read_text(), "1")

    def test_a_damaged_resource_is_refused(self):
        jar = zip_of({"data.txt": "intact"}, zipfile.ZIP_STORED).replace(b"intact", b"broken")
        self.refuse([self.jar("p/A"), self.write("data.jar", jar), *self.rules(KEEP_ALL),
                     "--output", "out.zip"], "data.jar!data.txt: the entry is damaged")

    def test_an_earlier_output_is_replaced_unless_it_was_added_to(self):
        self.resources(self.jar("p/A", files={"old.txt": ""}), *self.rules(KEEP_ALL))
        job = [self.jar("p/A", files={"new.txt": ""}), *self.rules(KEEP_ALL)]
        self.assertEqual(self.resources(*job), {"new.txt": ""})
        with zipfile.ZipFile("out.zip", "a") as output:
            output.writestr("notes.txt", "mine")
        self.refuse([*job, "--output", "out.zip"], "out.zip: --output would overwrite a file")

    def test_the_output_of_r8_for_these_inputs_is_replaced(self):
        self.write("out.zip", zip_of({"classes.dex": "", "a.txt": "a", SERVICES + "a.b": "a.c"}))
        job = [self.jar("p/A", files={"a.txt": "a"}), *self.rules(KEEP_ALL)]
        self.assertEqual(self.resources(*job), {"a.txt": "a"})

    def test_an_input_directory_leaves_out_the_files_of_the_build(self):
        self.write("p/A.class", ClassFile("p/A"))
        self.write("p/data.txt", "data")
        job = [".", *self.rules(KEEP_ALL + "\n-printseeds seeds.txt"), "--pg-map-output", "map.txt"]
        for _ in range(2):
            self.succeed(*job, "--output", "out")
            self.assertEqual(list(files_in("out")), [RECORD, "classes.dex", "p/data.txt"])


class Directories(ShrinkerCase):
    def job(self, files: dict) -> list:
        return [self.jar("p/A", files=files), *self.rules(KEEP_ALL), "--output", "out"]

    def test_stale_resources_go_and_the_users_files_stay(self):
        self.write("out/mine.txt", "mine")
        self.write("out/same.txt", "same")
        self.succeed(*self.job({"a/b/old.txt": "", "edited": "1", "kept": "1", "same.txt": "same"}))
        self.write("out/edited", "by hand")
        self.succeed(*self.job({"kept": "2"}))
        self.assertEqual(sorted(os.listdir("out")),
                         [RECORD, "classes.dex", "edited", "kept", "mine.txt", "same.txt"])
        self.assertEqual(Path("out/kept").read_text(), "2")
        self.succeed(*self.job({"kept": "2"}), "--no-data-resources")
        self.assertEqual(list(files_in("out")), ["classes.dex", "edited", "mine.txt", "same.txt"])

    def test_a_file_of_the_users_is_not_replaced(self):
        self.succeed(*self.job({"edited": "1"}))
        for name in ("edited", "LICENSE"):
            self.write(f"out/{name}", "mine")
            self.refuse(self.job({name: "theirs"}), f"out/{name}: --output would overwrite a file")
        self.refuse(self.job({"LICENSE/text": ""}), "out/LICENSE: the resource .* needs a dir")

    def test_no_name_leads_out_of_the_output(self):
        for name in ["../up", "a/../../up", f"{self.folder}/up", "a//b", "a\nb", RECORD]:
            self.refuse(self.job({name: "x"}), "app.jar!.*: a resource of this name cannot")
        self.refuse([*self.job({"../up.txt": ""})[:-1], "out.zip"], "app.jar!../up.txt: a resource")
        self.refuse(self.job({"a": "", "a/b": ""}), "app.jar!a: another resource needs this name")

    def test_links_in_the_output_are_not_followed(self):
        self.succeed(*self.job({"link/old.txt": "old"}))
        os.rename("out/link", "elsewhere")
        os.symlink("../elsewhere", "out/link")
        os.symlink("../elsewhere/new.txt", "out/dangling")
        self.refuse(self.job({"link/new.txt": ""}), "out/link: the resource .* and not a link")
        self.refuse(self.job({"dangling": ""}), "out/dangling: --output would overwrite")
        self.succeed(*self.job({}))
        self.assertEqual(files_in("elsewhere"), {"old.txt": b"old"})


class Renaming(ShrinkerCase):
    RULES = """-keep,allowobfuscation class moved.Old, moved.Old$Inner, stays.Old
               -keep class stays.Kept
               -applymapping names.map
               """
    NAMES = ["moved/Old", "moved/Old$Inner", "moved/Gone", "stays/Old", "stays/Kept"]

    def adapted(self, rules: str, files: dict) -> dict[str, str]:
        self.write("names.map",
                   "moved.Old -> m.N:\nmoved.Old$Inner -> m.I:\nstays.Old -> stays.N:\n")
        return self.resources(self.jar(*self.NAMES, files=files), *self.rules(self.RULES + rules))

    def test_file_names_follow_classes_and_packages(self):
        names = {
            "moved/Old.properties": "m/N.properties", "moved/Old_de.txt": "m/N_de.txt",
            "moved/Old$Inner.txt": "m/I.txt", "moved/Old$1.txt": "m/N$1.txt",
            "moved/Older.txt": "m/Older.txt", "moved/icons/a.png": "m/icons/a.png",
            "stays/Old.txt": "stays/N.txt", "stays/data.txt": "stays/data.txt",
            "other/moved/Old.txt": "other/moved/Old.txt", "moved/Old.skip": "moved/Old.skip"}
        self.assertEqual(self.adapted("-adaptresourcefilenames !**.skip,**", names),
                         {new: new for new in names.values()})
        self.assertEqual(self.adapted("", names), names)

    def test_two_resources_never_get_one_name(self):
        self.write("names.map", "moved.Old -> m.N:\n")
        jar = self.jar(*self.NAMES, files={"moved/Old.txt": "1", "m/N.txt": "2"})
        self.refuse([jar, *self.rules(self.RULES + "-adaptresourcefilenames"), "--output", "o.zip"],
                    "-adaptresourcefilenames would give both app.jar!moved/Old.txt and")

    def test_contents_follow_whole_class_names(self):
        same = " moved.Gone moved.Older x.moved.Old moved.Old.x moved.Old-x moved/Old"
        text = '\ufeffmoved.Old\r\n<a b="moved.Old$Inner"/>stays.Old'
        files = {"a.xml": text + same, "a.txt": text, "binary.xml": "\0moved.Old"}
        self.assertEqual(self.adapted("-adaptresourcefilecontents *.xml", files),
                         files | {"a.xml": '\ufeffm.N\r\n<a b="m.I"/>stays.N' + same})


class Services(ShrinkerCase):
    def test_services_follow_their_classes(self):
        self.write("names.map", "p.Api -> p.a:\np.One -> p.b:\np.Two -> p.c:\n")
        app = self.jar("p/Api", "p/One", "p/Two", "p/Gone", "p/GoneImpl", files={
            SERVICES + "p.Api": "\ufeff# Providers\r\n p.Two # first\r\n\r\nx.Elsewhere",
            SERVICES + "p.Gone": "p.GoneImpl\n",
            SERVICES + "not-a-class": "p.One"})
        library = self.write("lib.jar", jar_of(files={SERVICES + "p.Api": "p.One\np.Two\n"}))
        rules = self.rules("-keep,allowobfuscation class p.Api, p.One, p.Two\n"
                           "-applymapping names.map\n-dontwarn x.*")
        self.assertEqual(self.resources(app, library, *rules),
                         {SERVICES + "p.a": "p.c\nx.Elsewhere\np.b\n",
                          SERVICES + "not-a-class": "p.One"})
