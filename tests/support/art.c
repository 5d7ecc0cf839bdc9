#include "support/art.h"

#include <stb_image_write.h>

#include "common/gltf_arrays.h"
#include "project/files.h"

guint32 art_quarters(guint x, guint y, guint width, guint height)
{
    static const guint32 colors[2][2] = {{0xFF0000FF, 0x00FF00FF}, {0x0000FFFF, 0xFFFF00FF}};
    return colors[2 * y / height][2 * x / width];
}

guint32 art_noise(guint x, guint y, guint width, guint height)
{
    guint32 value = (x + y * width + height * 0x10001U) * 0x9E3779B1U;
    value = (value ^ value >> 15) * 0x85EBCA6BU;
    return (value ^ value >> 13) | 0xFF;
}

static void append(void *file, void *data, int size)
{
    g_byte_array_append(file, data, (guint)size);
}

void art_write_picture(const char *folder, const char *path, guint width, guint height,
                       ArtPainter *painter)
{
    g_autofree guint32 *pixels = g_new(guint32, (gsize)width * height);
    for (guint i = 0; i < width * height; i++) {
        guint32 pixel = painter(i % width, i / width, width, height);
        pixels[i] = GUINT32_TO_BE(pixel);
    }
    GByteArray *file = g_byte_array_new();
    if (g_str_has_suffix(path, ".png")) {
        stbi_write_png_to_func(append, file, (int)width, (int)height, 4, pixels, 0);
    } else if (g_str_has_suffix(path, ".jpg")) {
        stbi_write_jpg_to_func(append, file, (int)width, (int)height, 4, pixels, 100);
    } else if (g_str_has_suffix(path, ".tga")) {
        stbi_write_tga_to_func(append, file, (int)width, (int)height, 4, pixels);
    } else {
        stbi_write_bmp_to_func(append, file, (int)width, (int)height, 4, pixels);
    }
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
    test_write_bytes(folder, path, bytes);
}

#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

void art_write_gltf(const char *folder, const char *path, const char *members)
{
    const GltfArray arrays[] = {
        {"VEC3", 4, GLTF_FLOATS(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0)},
        {"SCALAR", 6, GLTF_SHORTS(0, 1, 2, 0, 2, 3)},
        {"VEC2", 4, GLTF_FLOATS(0, 1, 1, 1, 1, 0, 0, 0)},
        {"VEC2", 4, GLTF_FLOATS(FOUR(0.75F, 0.75F))},
        {"VEC3", 4, GLTF_FLOATS(FOUR(0.5F, 0.2F, 0))},
        {"VEC4", 4, GLTF_SHORTS(FOUR(0, 0, 0, 0))},
        {"VEC4", 4, GLTF_FLOATS(FOUR(0.5F, 0, 0, 0))},
        {"MAT4", 1, GLTF_FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1)},
        {"VEC3", 4, GLTF_FLOATS(FOUR(0, 0, 1))},
    };
    g_autofree char *described = gltf_arrays_describe(arrays, G_N_ELEMENTS(arrays));
    test_write_json(folder, path, "{'asset': {'version': '2.0'}, 'scene': 0,\n%s,\n%s}\n",
                    described, members);
}

static void list_files(const char *folder, const char *path, GPtrArray *files)
{
    g_autoptr(GPtrArray) names = files_list(test_path(folder, path));
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *child = g_build_path("/", path, names->pdata[i], NULL);
        if (g_file_test(test_path(folder, child), G_FILE_TEST_IS_DIR)) {
            list_files(folder, child, files);
        } else {
            g_ptr_array_add(files, g_steal_pointer(&child));
        }
    }
}

ImportJob *art_job(const char *folder, const char *path)
{
    static ImportJob *job;
    if (job != NULL) {
        g_ptr_array_unref(job->files);
        g_bytes_unref(job->source);
        import_job_free(job);
    }
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    list_files(folder, "", files);
    job = import_job_new(folder, files, path, test_read(folder, path));
    return job;
}

Picture *art_import_picture(const char *folder, const char *path, const PictureSettings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) artifact = picture_import(
        art_job(folder, path), settings != NULL ? settings : &PICTURE_DEFAULTS, &error);
    assert_no_error(error);
    Picture *picture = picture_load(artifact);
    assert_non_null(picture);
    return picture;
}

Model *art_import_model(const char *folder, const char *path, const ModelSettings *settings)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) artifact = model_import(
        art_job(folder, path), settings != NULL ? settings : &(ModelSettings){.scale = 1}, &error);
    assert_no_error(error);
    Model *model = model_load(artifact);
    assert_non_null(model);
    return model;
}

guint16 art_color(guint32 rgb)
{
    guint color = PICTURE_OPAQUE;
    for (guint c = 0; c < 3; c++) {
        color |= ((rgb >> (16 - 8 * c) & 255) * 31 + 127) / 255 << 5 * c;
    }
    return (guint16)color;
}
