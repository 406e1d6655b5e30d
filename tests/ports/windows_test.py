"""Unpacks the Windows zip that is given, and uses it under Wine. Needs a display."""

import json
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile

TESTS = pathlib.Path(__file__).resolve().parent.parent
RELEASED = TESTS / "released/0.1"
SYSTEM_LIBRARIES = {"kernel32", "msvcrt", "user32", "gdi32", "shell32", "ole32", "imm32", "advapi32"}


class WindowsZip(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="pg tëst ")))
        with zipfile.ZipFile(ARCHIVE) as archive:
            archive.extractall(cls.scratch)
        cls.folder = cls.scratch / "proving-ground-windows"
        # Or Wine would start and stop its services round every run.
        subprocess.run(["wineserver", "--persistent"], check=True)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"])
        subprocess.run(["wineboot"], check=True, timeout=300)

    def run_program(self, *arguments, lines=b""):
        done = subprocess.run(["wine", self.folder / "proving-ground.exe", *arguments], input=lines,
                              capture_output=True, cwd=self.scratch, timeout=120)
        self.assertEqual(done.returncode, 0, (done.stdout + done.stderr).decode())
        return done.stdout

    def read_json(self, name):
        return json.loads((self.scratch / name).read_bytes())

    def test_needs_nothing_installed_and_has_its_licences(self):
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.folder / "proving-ground.exe"])
        imports = set(re.findall(r"dll name: (\S+)\.dll", headers.decode().lower()))
        self.assertIn("kernel32", imports)
        self.assertLessEqual(imports, SYSTEM_LIBRARIES)
        self.assertTrue((self.folder / "share/proving-ground/fonts/Inter-Regular.otf").is_file())
        for name in ("assimp", "draco", "glfw", "glm", "imgui", "inter", "jetbrains-mono", "libpng",
                     "mingw-w64", "zlib"):
            self.assertTrue(any((self.folder / "licences" / name).iterdir()), name)

    def test_checks_the_version_1_cases(self):
        cases = [*(TESTS / "data/cases/v1").glob("*.json"), *(RELEASED / "cases").glob("*.json")]
        self.assertEqual(len(self.run_program("check", *(f"Z:{case}" for case in cases)).splitlines()), 27)

    def test_answers_as_on_linux(self):
        output = self.run_program("query", f"Z:{RELEASED}/hall.obj", lines=(RELEASED / "queries.jsonl").read_bytes())
        self.assertNotIn(b"\r", output)
        answers = (RELEASED / "answers.jsonl").read_text().splitlines()
        for line, released in zip(output.splitlines(), answers, strict=True):
            for key in ("hit", "distance", "fraction", "point", "center", "inside"):
                if key in json.loads(released):
                    self.assertEqual(json.loads(line)[key], json.loads(released)[key], released)

    def test_reads_every_format(self):
        for extension in ("obj", "gltf", "glb", "fbx", "ply", "stl"):
            summary = json.loads(self.run_program("inspect", f"Z:{TESTS}/data/exports/hall.{extension}"))
            self.assertGreater(summary["triangles"], 0, extension)

    def test_opens_and_saves_files_with_names_in_any_language(self):
        level, case = "关卡 șț.obj", "trường hợp.json"
        shutil.copy(RELEASED / "hall.obj", self.scratch / level)
        (self.scratch / case).write_text("to be replaced")
        self.run_program(level, "--demo", "picking", "--frames", "2", "--save-case", case)
        self.assertEqual(self.read_json(case)["world"]["file"], level)
        self.run_program("check", case)

    def test_never_unloads_xinput_which_would_crash_now_and_then(self):
        log = subprocess.run(["env", "WINEDEBUG=-all,+loaddll", "wine", self.folder / "proving-ground.exe",
                              "--frames", "1"], capture_output=True, check=True, timeout=120).stderr
        self.assertEqual(re.findall(rb"(Loaded|Unloaded) .*xinput", log), [b"Loaded"])

    def test_draws_every_demo(self):
        demos = [demo["name"] for demo in json.loads(self.run_program("demos"))]
        self.assertEqual(len(demos), 17)
        for demo in demos:
            with self.subTest(demo):
                self.run_program("--demo", demo, "--frames", "3", "--report", "report.json", "--screenshot", "a.png")
                self.assertEqual(self.read_json("report.json")["gl_errors"], 0)
                self.assertGreater((self.scratch / "a.png").stat().st_size, 50_000, "a blank picture packs smaller")


if __name__ == "__main__":
    ARCHIVE = sys.argv.pop(1)
    unittest.main()
