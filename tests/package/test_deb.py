"""Builds the Debian packages from the build folder, and unpacks them."""

import gzip
import re
import shutil

import pytest

from installing import BUILD, COMPILER, assert_has_the_program, check

pytestmark = [
    pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="dpkg-dev is not installed"),
    pytest.mark.skipif(
        not str(shutil.which(COMPILER)).startswith(("/usr/bin/", "/bin/")),
        reason="the build is not from the system's packages",
    ),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds NAME.deb, and its files under NAME."""
    made = tmp_path_factory.mktemp("deb")
    check("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", made, umask=0o077)
    for name in ("ndfn", "libndfn-dev"):
        [package] = made.glob(f"{name}_*.deb")
        check("dpkg-deb", "--extract", package.rename(made / f"{name}.deb"), made / name)
    return made


def names(entries):
    return {entry.split()[0] for entry in entries.split(",") if entry.strip()}


def named_in(package, field):
    return names(check("dpkg-deb", "--field", package, field))


def named_by_installed(field, *packages):
    return names(check("dpkg-query", "--show", f"--showformat=${{{field}}},", *packages))


def owner(pattern):
    return check("dpkg-query", "--search", pattern).split(":")[0]


def test_the_program_comes_with_its_manual_and_completions(folder):
    usr = folder / "ndfn/usr"
    assert_has_the_program(usr, "zsh/vendor-completions")
    page = gzip.decompress((usr / "share/man/man1/ndfn.1.gz").read_bytes())
    assert page.decode() == check(usr / "bin/ndfn", "help", "--man")


def test_the_program_depends_on_what_it_links(folder):
    program = folder / "ndfn/usr/bin/ndfn"
    headers = check("objdump", "--private-headers", program)
    assert not re.search(r"RPATH|RUNPATH", headers)
    found = dict(re.findall(r"(\S+) => (\S+)", check("ldd", program)))
    # dpkg knows a library under either /lib or /usr/lib.
    files = [found[name] for name in re.findall(r"NEEDED\s+(lib\S+)", headers)]
    linked = {owner("*" + file.removeprefix("/usr")) for file in files}
    depends = named_in(folder / "ndfn.deb", "Depends")
    assert "libc6" in linked and not any(name.endswith("-dev") for name in depends)
    for package in linked:
        assert depends & ({package} | named_by_installed("Provides", package)), package
    assert "libfreetype6" in depends and "libblosc1" in depends
    assert "hdf5-filter-plugin" in named_in(folder / "ndfn.deb", "Recommends")


def test_the_packages_carry_the_notices_of_what_they_embed(folder):
    notices = folder / "ndfn/usr/share/doc/ndfn/notices"
    assert "The HDF Group" in (notices / "libhdf5-dev.txt").read_text()
    assert "Bitstream" in (notices / "fonts-dejavu-core.txt").read_text()
    assert (folder / "libndfn-dev/usr/share/doc/libndfn-dev/notices/libhwy-dev.txt").is_file()

    makefiles_link = BUILD / "CMakeFiles/ndfn_cli.dir/link.txt"
    if makefiles_link.exists():
        link = makefiles_link.read_text()
    else:
        link = check("ninja", "-C", BUILD, "-t", "commands", "-s", "ndfn")
    for archive in re.findall(r" (/\S+\.a)\b", link):
        if "cudart" in archive:
            assert "NVIDIA" in (notices / "cuda.txt").read_text()
        elif (package := owner(archive)) != "libc6-dev":  # whose archives are empty stubs
            assert (notices / f"{package}.txt").is_file(), archive


def test_the_library_depends_on_what_its_users_link(folder, tmp_path):
    (tmp_path / "main.cpp").write_text("int main() {}")
    (tmp_path / "CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 3.22)
        project(user CXX)
        find_package(ndfn REQUIRED)
        add_executable(user main.cpp)
        target_link_libraries(user PRIVATE ndfn::ndfn)"""
    )
    usr = folder / "libndfn-dev/usr"
    check("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={usr}", cwd=tmp_path)
    command = check("ninja", "-C", "build", "-t", "commands", "user", cwd=tmp_path)
    assert re.search(rf"{re.escape(str(usr))}/\S+/libndfn\.a", command)
    assert (usr / "include/ndfn/ndfn.hpp").is_file()

    # A versioned file belongs to the runtime package, and its plain name to the -dev one.
    files = re.findall(r" (/usr/lib/(?!gcc/)\S+\.so)", command)
    linked = {owner(file) for file in files} - {"libc6-dev"}
    depends = named_in(folder / "libndfn-dev.deb", "Depends")
    assert "libhdf5-dev" in linked
    assert linked <= depends | named_by_installed("Depends", *depends)


@pytest.mark.parametrize("name", ["ndfn", "libndfn-dev"])
def test_root_owns_the_files_and_all_may_read_them(folder, name):
    lines = check("dpkg-deb", "--contents", folder / f"{name}.deb").splitlines()
    assert {line.split()[1] for line in lines} == {"root/root"}
    assert {line.split()[0] for line in lines} <= {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--"}
